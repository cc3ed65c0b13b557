// Sends files to be read, and adds their rows to the table as they come.
{
  const byId = (id) => document.getElementById(id);
  const [add, results, table, progress, status] = ["add", "results", "found", "progress", "status"].map(byId);
  const ticks = () => [...table.querySelectorAll("[name=chosen]")];
  const plural = (count, noun) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
  // Signing in from another tab renews the cookie, which outdates the page's own token.
  const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? add.elements.csrfmiddlewaretoken.value;
  const FILES_AT_ONCE = 50;
  const BYTES_AT_ONCE = 4e6;
  // A repository may have thousands of these, so only those that set a Terraform variable are sent.
  const OTHER_SCRIPT = /(\.(toml|py|mk|psm1|envrc|env(\.[\w.-]+)?)|dockerfile)$/i;
  const SETS_A_VARIABLE = /TF_VAR_|-var[= ]/;
  const PROJECT_FILE = /\.(bicep|bicepparam|tf|tofu|tfvars)$|host\.json$|param|settings|environmentvariable/i;
  const waiting = []; // Batches, each with `entries` of {file, path}.
  let sending = false;

  byId("folders").hidden = byId("choose-folder").hidden = byId("all").hidden = false;

  const endsIn = (path, endings) => endings.split(" ").some((end) => path.toLowerCase().endsWith(end));
  // One byte past the limit is enough for the server to refuse a file.
  const part = (file) => file.slice(0, Number(add.dataset.largest) + 1);
  const size = (entries) => entries.reduce((sum, { file }) => sum + part(file).size, 0);
  const fits = (entries) => entries.length <= add.dataset.mostFiles && size(entries) <= add.dataset.largestProject;

  // Files that may give each other values go in one request, and the others a few at a time.
  function batches(entries) {
    const has = (pattern) => entries.some(({ path }) => pattern.test(path));
    const own = entries.filter(({ isLoaded }) => !isLoaded);
    const mayBeOne = entries.length > 1 && new Set(entries.map(({ path }) => path)).size === entries.length;
    if (mayBeOne && has(PROJECT_FILE)) return [{ entries, isProject: true }];
    // A parameter file may have any name, so a folder is parted only if it is too large.
    if (mayBeOne && has(/\//) && own.length && fits(own)) return [{ entries: own, isProject: true }];
    const found = [];
    for (const entry of own) {
      const last = found.at(-1)?.entries;
      if (last?.length < FILES_AT_ONCE && size([...last, entry]) < BYTES_AT_ONCE) last.push(entry);
      else found.push({ entries: [entry] });
    }
    return found;
  }

  async function send(entries) {
    const added = batches(entries);
    waiting.push(...added);
    progress.max = (sending ? progress.max : 0) + added.flatMap((batch) => batch.entries).length;
    if (sending) return;
    sending = true;
    progress.hidden = false;
    progress.value = 0;
    while (waiting.length) {
      status.textContent = `Read ${progress.value} of ${plural(progress.max, "file")}…`;
      const batch = waiting.shift();
      await read(batch.entries, batch.isProject);
      progress.value += batch.entries.length;
    }
    sending = false;
    progress.hidden = true;
    const unread = table.querySelectorAll(".unread").length;
    const others = [...table.tBodies].reduce((sum, group) => sum + Number(group.dataset.passedOver ?? group.hidden), 0);
    status.textContent = `Found ${plural(ticks().length, "workflow")}.`;
    if (unread) status.textContent += ` Could not read ${plural(unread, "file")}.`;
    if (others) status.textContent += ` Passed over ${plural(others, "file")} with no schedule.`;
  }

  function form(batch, isProject) {
    const body = new FormData();
    body.append("rows", "1");
    if (isProject) {
      body.append("sizes", JSON.stringify(batch.map(({ file, path }) => [path, part(file).size])));
      body.append("project", new Blob(batch.map(({ file }) => part(file))), "project");
      return body;
    }
    for (const { file, path } of batch) {
      body.append("files", part(file), "file");
      body.append("paths", path);
    }
    return body;
  }

  async function read(batch, isProject) {
    const rows = document.createElement("template");
    const isTooLarge = isProject && !fits(batch);
    try {
      if (isTooLarge) throw new RangeError();
      const body = form(batch, isProject);
      const response = await fetch(add.action, { method: "POST", body, headers: { "X-CSRFToken": token() } });
      if (!response.ok) throw new Error(response.statusText);
      rows.innerHTML = await response.text();
    } catch {
      // Read one by one, a project's files would show defaults that it never deploys.
      if (batch.length > 1 && !isProject) {
        for (const entry of batch) await read([entry]);
        return;
      }
      rows.content.append(byId(isTooLarge ? "too-large" : "unsent").content.cloneNode(true));
      const unsent = rows.content.querySelector("tbody");
      const name = isProject ? batch[0].path.split("/")[0] : batch[0].path;
      unsent.querySelector("th").textContent = unsent.dataset.name = name || "Pasted text";
    }
    // Added again, a file takes the place of its earlier rows and of what it was refused for.
    const names = new Set(batch.map(({ path }) => path || "Pasted text"));
    for (const group of rows.content.querySelectorAll("tbody")) names.add(group.dataset.name);
    for (const old of table.querySelectorAll("tbody[data-replaceable], tbody:not(:has([name=chosen]))")) {
      if (names.has(old.dataset.name)) old.remove();
    }
    for (const group of rows.content.querySelectorAll("tbody[id]")) byId(group.id)?.remove();
    table.append(rows.content);
    results.hidden = false;
  }

  const isSkipped = (name) => add.dataset.skipped.split(" ").includes(name);

  // A dropped file, or each file in a dropped folder, as {path, open}.
  async function within(entry) {
    if (entry.isFile) return [{ path: entry.fullPath.slice(1), open: () => new Promise((done) => entry.file(done, () => done(null))) }];
    if (isSkipped(entry.name)) return [];
    const reader = entry.createReader();
    const inner = [];
    for (let some; (some = await new Promise((done) => reader.readEntries(done, () => done([])))).length; ) inner.push(...some);
    return (await Promise.all(inner.map(within))).flat();
  }

  // Opens the files of a folder that can be read or loaded. All of a Standard app is sent, as its
  // export needs the maps, schemas and code too.
  async function wanted(found) {
    const paths = new Set(found.map(({ path }) => path));
    const above = found.map(({ path }) => path.match(/^(.+\/)[^/]+\/workflow\.json$/)?.[1]);
    const apps = [...new Set(above)].filter((folder) => folder && paths.has(`${folder}host.json`));
    const hasTerraform = found.some(({ path }) => /\.(tf|tofu)$/i.test(path));
    const opened = found.sort((one, other) => one.path.localeCompare(other.path)).map(async ({ path, open }) => {
      const isLoaded = path.includes("/") && !endsIn(path, add.dataset.extensions);
      const isUsed = !isLoaded || endsIn(path, add.dataset.loaded) || apps.some((app) => path.startsWith(app));
      const isScript = !isUsed && hasTerraform && OTHER_SCRIPT.test(path);
      const file = (isUsed || isScript) && !/\/\._[^/]*$/.test(path) && (await open());
      if (file && isScript && !SETS_A_VARIABLE.test(await file.text())) return [];
      return file ? [{ file, path, isLoaded }] : [];
    });
    return (await Promise.all(opened)).flat();
  }

  const named = (file) => ({ file, path: file.name });

  add.elements.files.addEventListener("change", ({ target }) => {
    send([...target.files].map(named));
    target.value = "";
  });

  byId("choose-folder").addEventListener("click", () => byId("folder").click());
  byId("folder").addEventListener("change", async ({ target }) => {
    const found = [...target.files].map((file) => ({ path: file.webkitRelativePath, open: () => file }));
    target.value = "";
    send(await wanted(found.filter(({ path }) => !path.split("/").slice(0, -1).some(isSkipped))));
  });

  add.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = add.elements.text.value;
    if (text.trim()) send([{ file: new Blob([text]), path: "" }]);
    else status.textContent = "Choose a file, or paste some code.";
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, async (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      add.classList.toggle("dragging", type === "dragover");
      if (type !== "drop") return;
      const dropped = [...event.dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? within(entry).then(wanted) : [named(item.getAsFile())];
      });
      send((await Promise.all(dropped)).flat());
    });
  }

  byId("all").addEventListener("change", ({ target }) => {
    for (const tick of ticks()) tick.checked = target.checked;
  });

  const firstToken = token();
  results.addEventListener("submit", (event) => {
    // Signing in from another tab outdates the page's own.
    if (token() !== firstToken) results.elements.csrfmiddlewaretoken.value = token();
    const carried = [...table.querySelectorAll("[name=carried]")];
    const fits = () => carried.reduce((sum, each) => sum + (each.disabled ? 0 : each.value.length), 0) <= results.dataset.most;
    for (const each of carried) each.disabled = false;
    if (!fits()) for (const each of carried) each.disabled = !each.closest("tbody").querySelector("[name=chosen]:checked");
    byId("too-much").hidden = fits();
    if (!fits()) event.preventDefault();
  });
}
