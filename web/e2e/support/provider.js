import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { emailOf } from "./server.js";

const client = { id: "stet", secret: "the client's secret" };
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

/**
 * A scripted OpenID provider on loopback. Give its `flags` to the server, and sign in with `enter`.
 * To a browser it is another site than Stet. It checks PKCE, and tells an email only at its user info.
 */
export class Provider {
  #keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
  #grants = new Map();

  static async start() {
    const provider = new Provider();
    provider.server = createServer((request, response) => provider.#answer(request, response)).listen(0, "127.0.0.1");
    await once(provider.server, "listening");
    provider.url = `http://localhost:${provider.server.address().port}`;
    const flags = { issuer: provider.url, "client-id": client.id, "client-secret": client.secret, name: "Acme ID" };
    provider.flags = Object.entries(flags).map(([name, value]) => `--oidc-${name}=${value}`);
    return provider;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  /** From Stet's sign-in or invitation page, goes to the provider and comes back as that person. */
  async enter(page, name) {
    await page.getByRole("link", { name: "Continue with Acme ID" }).click();
    await page.getByLabel("Account").fill(name);
    await page.getByRole("button", { name: "Allow" }).click();
  }

  async #answer(request, response) {
    const { pathname, searchParams: query } = new URL(request.url, this.url);
    const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
    const json = (value, status = 200) =>
      response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(value));
    switch (`${request.method} ${pathname}`) {
      case "GET /.well-known/openid-configuration":
        return json({
          issuer: this.url,
          authorization_endpoint: `${this.url}/authorize`,
          token_endpoint: `${this.url}/token`,
          userinfo_endpoint: `${this.url}/user`,
          jwks_uri: `${this.url}/keys`,
        });
      case "GET /keys":
        return json({ keys: [this.#keys.publicKey.export({ format: "jwk" })] });
      case "GET /authorize":
        return response
          .writeHead(200, { "Content-Type": "text/html" })
          .end('<form method="post"><label>Account <input name="account"></label><button>Allow</button></form>');
      case "POST /authorize": {
        const back = new URLSearchParams({ code: randomUUID(), state: query.get("state") });
        this.#grants.set(back.get("code"), { query, name: form.get("account") });
        return response.writeHead(303, { Location: `${query.get("redirect_uri")}?${back}` }).end();
      }
      case "POST /token": {
        const grant = this.#grants.get(form.get("code"));
        const challenge = createHash("sha256")
          .update(`${form.get("code_verifier")}`)
          .digest("base64url");
        if (form.get("client_secret") !== client.secret) return json({ error: "invalid_client" }, 401);
        if (grant?.query.get("code_challenge") !== challenge) return json({ error: "invalid_grant" }, 400);
        return json({ token_type: "Bearer", access_token: form.get("code"), id_token: this.#idToken(grant) });
      }
      case "GET /user": {
        const { name } = this.#grants.get(request.headers.authorization.replace("Bearer ", ""));
        return json({ sub: name, name, email: emailOf(name), email_verified: true });
      }
      default:
        return response.writeHead(204).end();
    }
  }

  #idToken({ name, query }) {
    const exp = Math.floor(Date.now() / 1000) + 600;
    const claims = { iss: this.url, sub: name, aud: client.id, exp, nonce: query.get("nonce") };
    const text = `${encoded({ alg: "RS256" })}.${encoded(claims)}`;
    return `${text}.${sign("sha256", Buffer.from(text), this.#keys.privateKey).toString("base64url")}`;
  }
}
