// Inside the code worker: the alarm and the memory of a student's code, for workers/inline/.

const SIGALRM = 14;
const TICK_MS = 100;
const POLLS_PER_LOOK = 64;
// With the page's own Python, this keeps the tab under 600 MB.
const CODE_BYTES = 192 * 2 ** 20;
// The checker must still be able to say what happened.
const SPARE_BYTES = 48 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

/** `emit` tells the page of each "call" of the code, what it has "printed", and its "return". */
export default function setUp(pyodide, emit) {
  let nextTick = Infinity;
  let isUrgent = false;
  let polls = 0;

  function isDue() {
    // Uneven gaps reach every line of a loop, and the handler, which is Python too, gets to end.
    if (isUrgent) return Math.random() < 1 / POLLS_PER_LOOK;
    if (++polls % POLLS_PER_LOOK !== 0 || performance.now() < nextTick) return false;
    nextTick = performance.now() + TICK_MS;
    return true;
  }

  // As it runs, Python polls item 0 for a signal. So it needs no second thread to ring its alarm.
  pyodide.setInterruptBuffer({
    get 0() {
      return isDue() ? SIGALRM : 0;
    },
    set 0(_) {},
  });

  // Memory that cannot grow is a MemoryError in Python.
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const most = CODE_BYTES + (nextTick === Infinity ? SPARE_BYTES : 0);
    if (this.buffer.byteLength + pages * PAGE_BYTES > most) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };

  pyodide.registerJsModule("fourply_limits", {
    start(seconds) {
      emit("call", { seconds });
      nextTick = performance.now() + TICK_MS;
    },
    show(text) {
      emit("printed", { text });
    },
    hurry() {
      isUrgent = true;
    },
    stop() {
      [nextTick, isUrgent] = [Infinity, false];
      emit("return");
    },
  });
}
