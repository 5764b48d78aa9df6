// Keeping up with a slider that moves faster than the server answers.

const PATIENCE_MS = 120;

/**
 * A function that asks for `run` to be run again. A quick run is left to finish, or a steady drag
 * would abort every one. A slow one is not waited for.
 */
export function paced(signal, run) {
  let [isWanted, isRunning] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted && !signal.aborted) {
      isWanted = false;
      await new Promise((resolve) => {
        setTimeout(resolve, PATIENCE_MS);
        run().finally(resolve);
      });
    }
    isRunning = false;
  };
}
