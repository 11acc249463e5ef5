import type { ServerMessage } from "./protocol";

export type Socket = Pick<WebSocket, "send" | "close" | "onmessage" | "onclose">;

interface Listener {
  open(): Socket;
  onMessage(message: ServerMessage): void;
  onDown(): void;
}

const firstRetryMs = 200;
const slowestRetryMs = 5000;
const patienceMs = 15_000;
const slowestCharsPerMs = 10;

/** A socket that opens itself again, with backoff, until it is closed. */
export class Connection {
  /** Whether the server has sent every commit that was missed. Nothing may be sent before. */
  ready = false;
  private socket: Socket | null = null;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly listener: Listener) {}

  open(): void {
    if (this.socket) return;
    this.socket = this.listener.open();
    this.expectAnswer(0);
    this.socket.onclose = () => this.drop();
    this.socket.onmessage = (event) => {
      const message: ServerMessage = JSON.parse(event.data);
      if (message.type === "ready") this.ready = true;
      if (!this.ready) this.expectAnswer(0);
      this.listener.onMessage(message);
    };
  }

  send(frame: string): void {
    if (this.ready) this.socket?.send(frame);
  }

  /** A dead network does not close a socket, so silence must. */
  expectAnswer(frameLength: number): void {
    this.after(patienceMs + frameLength / slowestCharsPerMs, () => this.drop());
  }

  /** Ends the wait for an answer. Only this resets the backoff, so a server that accepts sockets but cannot save is spared. */
  settle(): void {
    clearTimeout(this.timer);
    this.failures = 0;
  }

  drop(): void {
    this.close();
    const longest = Math.min(firstRetryMs * 2 ** this.failures++, slowestRetryMs);
    this.after((longest * (1 + Math.random())) / 2, () => this.open());
    this.listener.onDown();
  }

  close(): void {
    clearTimeout(this.timer);
    this.ready = false;
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
