// @ts-check
// The socket to the server. It notices when it has been cut off, and reconnects by itself.

const QUIET_MS = 10_000;
// Longer than the server will accept a late tap for, so nothing is played after we say "cut off".
const PATIENCE_MS = 6000;
const RETRY_MS = [250, 1000, 2000, 3000];

export class Connection {
  /**
   * @param {() => object} greeting Gives the first message of each socket.
   * @param {(message: any) => void} onMessage
   * @param {() => void} onCutOff
   */
  constructor(greeting, onMessage, onCutOff) {
    this.greeting = greeting;
    this.onMessage = onMessage;
    this.onCutOff = onCutOff;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.isWanted = false;
    this.isAnswered = false;
    this.failures = 0;
    this.retry = 0;
    this.heardAt = 0;
    /** When we sent the oldest message since the server last spoke, or 0. */
    this.waitingSince = 0;
    setInterval(() => this.check(), 1000);
    // A phone that wakes up may hold a dead socket, and says nothing about it.
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.cutOff());
  }

  open() {
    this.close();
    this.isWanted = true;
    this.waitingSince = Date.now();
    const address = new URL("socket", location.href);
    address.protocol = location.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(address));
    socket.onopen = () => this.write(this.greeting());
    socket.onclose = () => this.cutOff();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.heardAt = Date.now();
      this.waitingSince = 0;
      if (message.type === "frame" || message.type === "lines") {
        this.isAnswered = true;
        this.failures = 0;
      }
      this.onMessage(message);
    };
  }

  /** Stays closed until `open` is called. */
  close() {
    clearTimeout(this.retry);
    if (this.socket) {
      this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = null;
    this.isWanted = this.isAnswered = false;
  }

  /**
   * Sends a message now or never, and says which. Nothing is kept to be sent later.
   * @param {object} message
   */
  send(message) {
    if (this.isAnswered) this.write(message);
    return this.isAnswered;
  }

  /** @param {object} message */
  write(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify({ ...message, at: Date.now() }));
    this.waitingSince ||= Date.now();
  }

  check() {
    const now = Date.now();
    if (!this.socket) return;
    if (this.waitingSince && now - this.waitingSince > PATIENCE_MS) this.cutOff();
    else if (this.waitingSince || now - this.heardAt > QUIET_MS) this.write({ type: "ping" });
  }

  wake() {
    if (!this.isWanted) return;
    if (this.socket && Date.now() - this.heardAt < 2 * QUIET_MS) this.write({ type: "ping" });
    else this.cutOff(0);
  }

  cutOff(wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]) {
    if (!this.isWanted) return;
    this.close();
    this.isWanted = true;
    this.retry = setTimeout(() => this.open(), wait);
    this.onCutOff();
  }
}
