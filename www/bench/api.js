/** Runs in a page whose file inputs hold the drop. Times the JavaScript API on its first subject, with the files in memory. */
export async function timeApi(view) {
  const [{ open }, { decode }] = await Promise.all([import("/api.js"), import("/msgpack/index.mjs")]);
  const picked = [...document.querySelectorAll("input")].flatMap((input) => [...input.files]);
  const read = async (file) => [file.webkitRelativePath || file.name, await file.arrayBuffer()];
  const files = (await Promise.all(picked.map(read))).sort(([left], [right]) => (left < right ? -1 : 1));

  // The clock ticks only every tenth of a millisecond, so quick work is timed in batches.
  async function fastest(work, limit) {
    const times = [];
    for (const end = performance.now() + limit; times.length < 2 || (times.length < 30 && performance.now() < end); ) {
      let [start, runs] = [performance.now(), 0];
      for (; performance.now() - start < 10; runs++) await work();
      times.push((performance.now() - start) / runs);
    }
    return Math.min(...times);
  }
  const withFirstSubject = (ask) => async () => {
    const scope = await open(files);
    ask(scope, scope.subjects[0].id);
    scope.close();
  };

  const figures = {
    "JS load": await fastest(withFirstSubject((scope, subject) => scope.outline(subject)), 1500),
    // Asking which formats suit a view makes its rows, and writes none of them out.
    "JS view": await fastest(withFirstSubject((scope, subject) => scope.formats(view, { subject })), 3000),
    "JS json": await fastest(withFirstSubject((scope, subject) => scope.export(view, "json", { subject })), 3000),
  };
  if (files.length === 1 && files[0][0].endsWith(".msg")) {
    figures.MessagePack = await fastest(() => decode(files[0][1]), 1500);
  }
  return figures;
}
