// Stands in for static/shared/net/engine.js while a page's replies are recorded.

import { once } from "node:events";
import { MessageChannel, parentPort } from "node:worker_threads";

/** @param {{method: string, path: string, headers: object, body: string | null}} request */
export async function send({ method, path, headers, body }) {
  const { port1, port2 } = new MessageChannel();
  const call = JSON.stringify({ method, path, headers, body });
  parentPort.postMessage({ call, port: port2 }, [port2]);
  const [reply] = await once(port1, "message");
  port1.close();
  return { ...reply, header: (name) => new Headers(reply.headers).get(name) };
}
