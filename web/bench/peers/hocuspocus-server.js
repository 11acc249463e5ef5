// Hocuspocus with its default settings, but for a file to save to and an address on loopback.
import { SQLite } from "@hocuspocus/extension-sqlite";
import { Server } from "@hocuspocus/server";

const extensions = [new SQLite({ database: process.argv[2] })];
const server = new Server({ address: "127.0.0.1", port: 0, quiet: true, extensions });
await server.listen();
console.log(server.address.port);
