// The REST API. Everything goes through `fetch`, so that a token travels in a header and there is no cookie.

const RETRY = 1000; // milliseconds

export class ApiError extends Error {
  constructor(status, message, code) {
    super(message);
    Object.assign(this, { status, code });
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** Of a run or a job. */
export const isLive = (work) => ["queued", "running"].includes(work?.status);
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

async function send(route, { headers = {}, ...options } = {}) {
  const token = localStorage.getItem("token");
  if (token) headers.authorization = `Bearer ${token}`;
  let response;
  try {
    response = await fetch(`api/${route}`, { headers, ...options });
  } catch {
    throw new ApiError(0, "The server cannot be reached. Is it still running, and are you online?");
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new ApiError(
    response.status,
    body?.error?.message ?? `The server answered ${response.status}.`,
    body?.error?.code,
  );
}

export async function call(method, route, body, signal) {
  const json = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await send(route, { method, signal, ...json });
  return response.status === 204 ? null : response.json();
}

export const get = (route, signal) => call("GET", route, null, signal);
export const post = (route, body) => call("POST", route, body);

export async function upload(route, file, megabytes) {
  // A browser reports the server's own early refusal as a lost connection.
  if (file.size > megabytes * 1e6) throw new ApiError(413, `${file.name} is over the limit of ${megabytes} MB.`);
  return (await send(route + path`?name=${file.name}`, { method: "POST", body: file })).json();
}

/** Runs `action` again and again, with a pause before each time, until the screen is left. */
export async function poll(action, interval, signal) {
  for (await pause(interval); !signal.aborted; await pause(interval)) await action();
}

export const download = async (route, name) => save([await (await send(route)).blob()], name);

export function save(parts, name) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `on(name, data)` for each of a run's events up to its end, rejoining whenever the connection breaks. */
export async function watch(runId, on, signal) {
  let last = "";
  while (!signal.aborted) {
    for await (const event of eventsOf(runId, last, signal)) {
      last = event.id;
      on(event.event, JSON.parse(event.data));
      if (event.event === "end") return;
    }
    if (!signal.aborted) on("disconnected");
    await pause(RETRY);
  }
}

/** They just stop if the connection breaks. */
async function* eventsOf(runId, last, signal) {
  try {
    const response = await send(path`runs/${runId}/events`, { headers: { "last-event-id": last }, signal });
    yield { id: last, event: "connected", data: "{}" };
    yield* eventsIn(response);
  } catch (error) {
    if (error.status >= 400 && error.status < 500) throw error;
  }
}

async function* eventsIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let block; !(block = await reader.read()).done;) {
    const whole = (pending + block.value).split("\n\n");
    pending = whole.pop();
    for (const text of whole) {
      const event = Object.fromEntries(text.split("\n").map((line) => line.split(/: (.*)/s, 2)));
      if (event.data) yield event;
    }
  }
}
