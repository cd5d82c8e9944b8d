import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { fetchRetrying } from "../../pyramid_web/static/site/js/retrying.js";

/** Fetch from a server that answers in turn with these statuses or faults. */
async function fetchThrough(turns, options) {
  let asked = 0;
  const server = createServer((request, response) => {
    const turn = turns[asked++];
    if (turn === "drop") request.socket.destroy();
    else if (turn === "cut short") {
      response.writeHead(200, { "Content-Length": 99 }).write("ha", () => request.socket.destroy());
    } else if (turn !== "hang") response.writeHead(turn).end("whole");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { status, text } = await fetchRetrying(
    `http://127.0.0.1:${server.address().port}/`,
    options,
  );
  server.close().closeAllConnections();
  return { status, text, asked };
}

describe("a fetch", { concurrency: true }, () => {
  for (const fault of ["drop", "cut short", 429, 500, 503]) {
    test(`is tried again after ${fault}`, async () => {
      assert.deepEqual(await fetchThrough([fault, 200]), { status: 200, text: "whole", asked: 2 });
    });
  }

  test("does not wait for ever for an answer", async () => {
    assert.equal((await fetchThrough(["hang"], { tries: 1, timeoutMs: 50 })).status, 0);
  });

  test("takes a refusal for an answer", async () => {
    assert.equal((await fetchThrough([403, 200])).status, 403);
    assert.equal((await fetchThrough([429, 200], { method: "POST" })).status, 429);
  });

  test("gives the last answer when its tries run out", async () => {
    assert.equal((await fetchThrough([500, 502, 200], { tries: 2 })).status, 502);
  });
});
