/** Real sockets behind queues, so that a test decides when each frame arrives, and whether it does. */
export class Network {
  links = [];
  /** While set, every frame passes at once. */
  flowing = false;

  /** Returns the browser's end of a socket. */
  wrap(real) {
    const link = { real, up: [], down: [] };
    const queue = (frames, frame) => {
      frames.push(frame);
      if (this.flowing) this.pass(link);
    };
    link.end = {
      send: (frame) => queue(link.up, () => real.send(frame)),
      close: () => queue(link.up, () => this.cut(link)),
    };
    real.onmessage = (event) => queue(link.down, () => link.end.onmessage?.(event));
    real.onclose = () => queue(link.down, () => this.cut(link));
    this.links.push(link);
    return link.end;
  }

  pass(link, up = Number.POSITIVE_INFINITY, down = Number.POSITIVE_INFINITY) {
    for (; up > 0 && link.up.length > 0; up--) link.up.shift()();
    for (; down > 0 && link.down.length > 0; down--) link.down.shift()();
  }

  /** The browser's end closes. The server's stays open, and what is on its way there may still arrive. */
  strand(link) {
    link.end.onclose?.({ code: 1006, reason: "" });
  }

  cut(link) {
    this.links = this.links.filter((other) => other !== link);
    link.up.length = link.down.length = 0;
    link.real.onmessage = link.real.onclose = null;
    link.real.close();
    this.strand(link);
  }

  flow() {
    this.flowing = true;
    for (const link of this.links) this.pass(link);
  }
}
