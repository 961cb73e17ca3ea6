// From the first key or click on, each frame reaches the page 100 ms to 2 s late, and in order.
{
  const DELAYS = [900, 100, 2000, 350, 150, 1300, 100, 600, 250, 100, 450];
  let [slow, turn, late] = [false, 0, 0];
  for (const name of ["keydown", "pointerdown"]) addEventListener(name, () => (slow = true), true);
  let [sent, answered] = [0, 0];
  globalThis.caughtUp = () => !late && sent === answered;

  globalThis.WebSocket = class extends WebSocket {
    #arrived = Promise.resolve();

    send(text) {
      sent += 1;
      super.send(text);
    }

    set onmessage(hear) {
      super.onmessage = (event) => {
        const due = new Promise((resolve) => setTimeout(resolve, slow ? DELAYS[turn++ % DELAYS.length] : 0));
        late += 1;
        this.#arrived = Promise.all([this.#arrived, due]).then(() => {
          late -= 1;
          if (JSON.parse(event.data).type !== "update") answered += 1;
          hear(event);
        });
      };
    }
  };
}
