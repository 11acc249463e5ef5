import type { Dialer } from "./dialer";
import type { ServerMessage } from "./protocol";

export type Socket = Pick<WebSocket, "readyState" | "send" | "close" | "onopen" | "onmessage" | "onclose">;

interface Listener {
  open(): Socket;
  onMessage(message: ServerMessage): void;
  /** `code` and `reason` are the server's, if it gave any. */
  onDown(code: number, reason: string): void;
}

// Browsers complain in the console of a socket that is closed in the first state, or written to in the second.
const [connecting, closing] = [0, 2];

// A dead network does not close a socket, so silence must. The server says something every 20 seconds.
const quietMs = 45_000;
const answerMs = 15_000;
const slowestCharsPerMs = 10;

/** A socket that opens itself again until it is closed. */
export class Connection {
  private socket: Socket | null = null;
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(
    private readonly dialer: Dialer,
    private readonly listener: Listener,
  ) {
    dialer.join(this.dial);
  }

  private readonly dial = (): void => {
    this.socket = this.listener.open();
    this.expectAnswer(0);
    this.socket.onclose = ({ code, reason }) => this.drop(code, reason);
    this.socket.onmessage = (event) => {
      this.dropAfter(quietMs);
      this.listener.onMessage(JSON.parse(event.data));
    };
  };

  send(frame: string): void {
    if (this.socket?.readyState !== closing) this.socket?.send(frame);
  }

  expectAnswer(frameLength: number): void {
    this.dropAfter(answerMs + frameLength / slowestCharsPerMs);
  }

  drop(code = 0, reason = ""): void {
    if (!this.socket) return;
    this.hangUp();
    this.listener.onDown(code, reason);
    if (!this.closed) this.dialer.retry(this.dial);
  }

  close(): void {
    this.closed = true;
    this.hangUp();
    this.dialer.leave(this.dial);
  }

  private hangUp(): void {
    const { socket } = this;
    clearTimeout(this.timer);
    this.socket = null;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === connecting) socket.onopen = () => socket.close();
    else socket.close();
  }

  private dropAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.drop(), ms);
  }
}
