// Keeps the site's real workers running between tests, since a start costs more than most tests.
// It runs in a tab of its own, and lends each worker to one page at a time: see borrow-python.js.

{
  const idle = [];
  let lastId = 0;

  const startPython = (url, options, start) => {
    const python = { worker: new Worker(url, options), news: [], hasFailed: false };
    python.worker.addEventListener("message", ({ data }) => {
      if (data.type === "ready" || data.type === "loaded") python.news.push(data);
      python.hasFailed ||= data.type === "failed";
    });
    python.worker.addEventListener("error", ({ message }) => console.error(message));
    python.worker.postMessage(start);
    return python;
  };

  const lend = async ({ data: { loan, url, options, start } }) => {
    const python = idle.pop() ?? startPython(url, options, start);
    const { worker, news } = python;
    const borrower = new BroadcastChannel(loan);
    const open = new Map(); // every page counts its requests from 1, so they get new ids here
    const passOn = ({ data }) => {
      if (!("id" in data)) borrower.postMessage(data);
      else if (open.has(data.id)) borrower.postMessage({ ...data, id: open.get(data.id) });
    };
    borrower.onmessage = ({ data }) => {
      if (data.type === "ask") open.set(++lastId, data.id);
      const [id = 0] = [...open].findLast(([, theirs]) => theirs === data.id) ?? [];
      worker.postMessage({ ...data, id });
    };
    worker.addEventListener("message", passOn);
    for (const each of ["lent", ...news]) borrower.postMessage(each);

    await navigator.locks.request(loan, () => {}); // the page holds this until it has gone
    borrower.close();
    worker.removeEventListener("message", passOn);
    for (const id of open.keys()) worker.postMessage({ type: "cancel", id });
    if (python.hasFailed) worker.terminate();
    else idle.push(python);
  };

  new BroadcastChannel("pythons").addEventListener("message", lend);
}
