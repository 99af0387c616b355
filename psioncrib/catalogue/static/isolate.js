// A service worker that adds the two headers which let a page share memory with its worker.
// A static host cannot be asked for them. Only browsers without JSPI install it.
"use strict";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  if (!["document", "worker"].includes(event.request.destination)) return;
  event.respondWith(
    fetch(event.request).then((response) => {
      if (response.status === 0) return response; // A redirect cannot be changed.
      const headers = new Headers(response.headers);
      headers.set("Cross-Origin-Opener-Policy", "same-origin");
      headers.set("Cross-Origin-Embedder-Policy", "require-corp");
      return new Response(response.body, { status: response.status, headers });
    }),
  );
});
