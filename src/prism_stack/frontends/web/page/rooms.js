// The page's sockets, and what lets a reloaded tab take back its seat in a room.

import { ROOMS_SERVER } from "./server.js";

const SECRET_KEY = "prism-stack-secret";
const ROOM_KEY = "prism-stack-room";
const MAX_WAITING_MESSAGES = 50_000; // which a hidden tab has not read

export class Rooms {
  server = ROOMS_SERVER && new URL(ROOMS_SERVER, location).href;
  // All tabs share the secret, so a link that is opened again takes over the same seat.
  secret = recall(() => localStorage.getItem(SECRET_KEY)) || newSecret();
  last_code = recall(() => sessionStorage.getItem(ROOM_KEY));
  #socket = null;

  constructor() {
    addEventListener("tabreplaced", () => this.#socket?.close());
  }

  connect(address) {
    this.#socket = new Socket(address);
    return this.#socket;
  }

  remember(code) {
    try {
      localStorage.setItem(SECRET_KEY, this.secret);
      sessionStorage.setItem(ROOM_KEY, code);
    } catch {
      // Storage is refused, so a reload will come back as somebody new.
    }
  }
}

function recall(read) {
  try {
    return read() ?? "";
  } catch {
    return "";
  }
}

function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The `Socket` of network/connection.py. */
class Socket {
  #socket = null;
  #unsent = [];
  #received = [];

  constructor(address) {
    try {
      this.#socket = new WebSocket(address);
    } catch {
      return; // A secure page may not open a plain socket.
    }
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((text) => this.send(text));
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== "string" || this.#received.length > MAX_WAITING_MESSAGES) this.close();
      else this.#received.push(data);
    };
  }

  get is_closed() {
    return !this.#socket || this.#socket.readyState === WebSocket.CLOSED;
  }

  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    else this.#unsent.push(text);
  }

  receive() {
    return this.#received.shift();
  }

  close() {
    this.#socket?.close();
  }
}
