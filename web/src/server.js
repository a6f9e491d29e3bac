// Requests to the server. Every address is relative, and so has the token in it.

import { toast } from "./dom.js";

/** @typedef {{ message: string | null, is_for_page: boolean }} Reply */

/** The server gave no answer at all. */
export class Unreachable extends Error {}

/**
 * The text at an address. With a `body`, it is posted.
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<string>}
 */
export async function request(address, body) {
  const posting = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(address, body && posting).catch(() => {
    throw new Unreachable("Rejoinder cannot be reached.");
  });
  const text = await response.text();
  if (!response.ok) {
    throw new Error(text);
  }
  return text;
}

/**
 * The JSON at an address.
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<unknown>}
 */
export async function data(address, body) {
  /** @type {unknown} */
  const parsed = JSON.parse(await request(address, body));
  return parsed;
}

/**
 * Has something done, and tells the author what came of it. There is no reply if it was refused.
 * @param {{ action: string } & Record<string, unknown>} action
 * @returns {Promise<Reply | undefined>}
 */
export async function act(action) {
  try {
    const reply = /** @type {Reply} */ (await data("act", action));
    if (reply.message !== null) {
      toast(reply.message);
    }
    return reply;
  } catch (error) {
    toast(error);
    return undefined;
  }
}
