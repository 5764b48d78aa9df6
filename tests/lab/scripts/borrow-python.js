// Gives the page a running worker from lend-pythons.js. Students' code still gets a new one.

{
  const RealWorker = Worker;

  window.Worker = class extends EventTarget {
    #send;
    #giveBack;

    constructor(url, options) {
      super();
      Object.assign(this, { url: String(url), options });
    }

    postMessage(message) {
      if (message.type !== "start") this.#send(message);
      else if (this.options.name === "fourply") this.#borrow(message);
      else this.#start(message);
    }

    terminate() {
      this.#giveBack();
    }

    #start(start) {
      const worker = new RealWorker(this.url, this.options);
      worker.onmessage = ({ data }) => this.#hear(data);
      worker.onerror = ({ message }) => this.dispatchEvent(new ErrorEvent("error", { message }));
      this.#send = (message) => worker.postMessage(message);
      this.#giveBack = () => worker.terminate();
      this.#send(start);
    }

    #borrow(start) {
      const { url, options } = this;
      const loan = crypto.randomUUID();
      const channel = new BroadcastChannel(loan);
      const [lent, ended] = [Promise.withResolvers(), Promise.withResolvers()];
      channel.onmessage = ({ data }) => (data === "lent" ? lent.resolve() : this.#hear(data));
      this.#send = (message) => lent.promise.then(() => channel.postMessage(message));
      this.#giveBack = ended.resolve;
      navigator.locks.request(loan, () => {
        new BroadcastChannel("pythons").postMessage({ loan, url, options, start });
        return ended.promise;
      });
    }

    #hear(data) {
      this.dispatchEvent(new MessageEvent("message", { data }));
    }
  };
}
