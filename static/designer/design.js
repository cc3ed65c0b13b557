// Keeps the preview and the address in step with the form. All that a value means is the server's.
{
  const form = document.getElementById("draft");
  const offline = document.getElementById("offline");
  const byId = (id) => document.getElementById(id);
  const field = (name) => form.querySelector(`[name="${name}"]`);
  // These are in no link, so the tab remembers them across a reload, Back and a sign-in.
  const PRIVATE = ["name", "description", "carried", "pasted_hosting", "set_aside", "cron", "code_text"];
  const UNDOABLE = /^(fix:|as-rule|remove-wait:)/;
  const MOVING = /^(fix:|as-rule|say|discard-code|(add|remove|raise)-wait:|set:(show|filtered)=)/;
  const SAY_AFTER_MS = 350;

  // One request at a time. Whatever happens meanwhile goes in the next, so the last change wins.
  let busy = false;
  let waiting = false;
  let actions = [];
  let sent = [];
  let leaving = null;
  let shown = location.search;
  let isSaying = false;
  let pause = null;
  const touched = new Set();

  // Resolves once the preview shows the last change, and rejects if the server could not be reached.
  const awaiting = [];
  form.settled = () =>
    new Promise((resolve) => (busy ? awaiting.push(resolve) : resolve())).then(() => {
      if (!offline.hidden) throw new Error("The preview is out of date.");
    });

  function refresh(action) {
    if (action) actions.push(action);
    waiting = true;
    if (busy) return;
    [busy, waiting, sent, actions] = [true, false, actions, []];
    // Code overrules the form, so what was changed beside it is held back for the next request.
    if (touched.delete(byId("code_text")) && touched.size) waiting = true;
    else touched.clear();
    form.setAttribute("aria-busy", "true");
    htmx.trigger(form, "refresh");
  }

  form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
    formData.delete("action");
    for (const action of sent) formData.append("action", action);
    if (sent.includes("reset")) for (const name of [...formData.keys()]) if (name !== "action") formData.delete(name);
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    offline.hidden = Boolean(detail.successful);
    form.classList.toggle("stale", !detail.successful);
    if (detail.successful) show(detail.xhr.response);
    else actions.unshift(...sent);
    // htmx is not free for the next request until this event is over.
    setTimeout(() => {
      busy = false;
      if (waiting) return refresh();
      form.removeAttribute("aria-busy");
      for (const resolve of awaiting.splice(0)) resolve();
      const button = leaving;
      leaving = null;
      if (button) form.requestSubmit(button.isConnected ? button : byId("save"));
    });
  });

  function show(html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    Idiomorph.morph(byId(fresh.id), fresh, {
      ignoreActiveValue: document.activeElement.matches("input, #cron"),
      callbacks: {
        beforeNodeMorphed: needsMorphing,
        beforeAttributeUpdated: (name, _node, change) => !(name === "open" && change === "remove"),
      },
    });
    const { link, errors, hints } = byId("preview").dataset;
    const messages = JSON.parse(errors);
    for (const place of form.querySelectorAll(".field-error")) {
      const name = place.id.replace("error-", "");
      if (place.textContent === (messages[name] ?? "")) continue;
      place.textContent = messages[name] ?? "";
      byId(name)?.setAttribute("aria-invalid", name in messages);
    }
    const readings = JSON.parse(hints);
    for (const place of form.querySelectorAll("[data-hint]")) place.textContent = readings[place.dataset.hint];
    byId("copy-link").href = link;
    // All that is typed in the box at one go is one step back.
    const beginsSaying = !isSaying && link !== location.pathname + location.search && sent.some((action) => action.startsWith("say"));
    isSaying ||= beginsSaying;
    if (!sent.includes("reset")) remember(link, beginsSaying || sent.some((action) => UNDOABLE.test(action)));
    // A fix's button goes with its finding, and focus must not fall back to the top of the page.
    if (sent.length && !sent.includes("reset") && document.activeElement === document.body) {
      const nearby = sent.at(-1).startsWith("set:show=") ? (byId("show-more") ?? byId("show-fewer")) : null;
      const place = sent.at(-1).includes("wait") ? byId("add-delay") : (nearby ?? form.querySelector(".sentence"));
      place?.focus({ preventScroll: true });
    }
  }

  function needsMorphing(old, fresh) {
    if (old.id === "zone-options" || old.id === "any-minute" || touched.has(old)) return false;
    // The year is half of the page's nodes. Adding or walking its buttons is slow; relabelling is not.
    const days = old.className === "days" && [...old.children];
    if (!days || days.length !== fresh.children.length) return true;
    if (days.some((day, index) => day.value !== fresh.children[index].value)) return true;
    days.forEach((day, index) => {
      const wanted = fresh.children[index];
      if (day.isEqualNode(wanted)) return;
      for (const name of ["className", "title", "tabIndex", "ariaCurrent"]) {
        if (day[name] !== wanted[name]) day[name] = wanted[name];
      }
    });
    return false;
  }

  function remember(link, undoable) {
    const state = Object.fromEntries(PRIVATE.map((name) => [name, field(name)?.value]));
    if (!byId("error-code_text")?.textContent) delete state.code_text; // The form has all of it.
    history[undoable ? "pushState" : "replaceState"](state, "", link);
    shown = location.search;
    const signIn = document.querySelector("[data-sign-in]");
    if (signIn) signIn.search = new URLSearchParams({ next: link });
  }

  form.addEventListener("input", ({ target }) => {
    // An answer on its way would tick the radio button that was chosen before.
    for (const control of target.type === "radio" ? form.elements[target.name] : [target]) touched.add(control);
    if (target.id === "cron") return sayAfterPause();
    if (target.closest("#trigger-card, #code_text")) leaveBox();
    if (target.id === "zone" || target.id === "any-minute") return; // zone-search.js says when.
    refresh();
  });

  // Half a word would only be refused, so the box waits for a pause in the typing.
  function sayAfterPause() {
    clearTimeout(pause);
    pause = setTimeout(sayNow, SAY_AFTER_MS);
  }
  function sayNow() {
    if (pause === null) return;
    clearTimeout(pause);
    pause = null;
    refresh("say");
  }
  form.addEventListener("focusout", ({ target }) => target.id === "cron" && sayNow());

  // Once the form is changed in another way, the words that filled it are no longer true.
  function leaveBox() {
    isSaying = false;
    if (!("read" in byId("box-answer").dataset)) return;
    delete byId("box-answer").dataset.read;
    byId("box-answer").replaceChildren();
    byId("cron").value = "";
    touched.add(byId("cron"));
  }

  form.addEventListener("zone-chosen", ({ target }) => {
    touched.add(target);
    refresh();
  });

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.hasAttribute("formaction")) {
      // Save and Download wait for a fix or a pasted change that is still on its way.
      if (busy) {
        event.preventDefault();
        leaving = button;
      }
      return;
    }
    event.preventDefault();
    if (button?.value.startsWith("say")) {
      clearTimeout(pause);
      pause = null;
    } else if (button?.matches('#trigger-card *, [value^="fix:"], #as-rule')) leaveBox();
    const [, name, values] = button?.value.match(/^set:(\w+)=(.*)$/) ?? [];
    const controls = name ? form.querySelectorAll(`#form-column [name="${name}"]`) : [];
    for (const control of controls) {
      if (control.type === "checkbox") control.checked = values.split(",").includes(control.value);
      else control.value = values;
      touched.add(control);
    }
    // The rows are about to move, so a second press or a keystroke would land on another.
    if (button?.value.startsWith("remove-wait:")) byId("more-waits").inert = true;
    refresh(controls.length ? null : button?.value);
  });

  // These buttons move what is under the pointer, so the rest of a double click would hit another.
  let hasMoved = false;
  form.addEventListener(
    "click",
    (event) => {
      if (event.detail <= 1) hasMoved = MOVING.test(event.target.closest("button")?.value ?? "");
      else if (hasMoved) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );

  form.addEventListener("keydown", (event) => {
    const button = { name: "#save", cron: '[value="say"]' }[event.target.name];
    if (event.key !== "Enter" || event.shiftKey || !button) return;
    event.preventDefault();
    form.requestSubmit(form.querySelector(button));
  });

  form.addEventListener("click", (event) => {
    const link = event.target.closest("#copy-link");
    if (link) {
      event.preventDefault();
      copyText(link, () => byId("copy-link").href);
    }
    // Following a link within the page would add a step to the history, without the draft's state.
    const jump = event.target.closest('a[href^="#"]');
    if (jump) {
      event.preventDefault();
      const panel = byId(jump.hash.slice(1));
      panel.scrollIntoView();
      panel.querySelector('.sentence, [aria-current="true"]').focus({ preventScroll: true });
    }
    if (event.target.closest("#offline button")) refresh();
  });
  addEventListener("online", () => offline.hidden || refresh());

  // A fix to the actions can leave the address as it was.
  addEventListener("popstate", ({ state }) => {
    if (location.search !== shown || (state && state.carried !== field("carried").value)) location.reload();
  });

  document.querySelector("[data-sign-in]")?.addEventListener("click", (event) => {
    sessionStorage.setItem("draft", JSON.stringify({ search: location.search, state: history.state }));
    if (!busy) return;
    event.preventDefault(); // Its address is still that of the draft before the last change.
    form.settled().then(() => event.target.click(), () => {});
  });
  const parked = JSON.parse(sessionStorage.getItem("draft"));
  sessionStorage.removeItem("draft");
  const state = history.state ?? (parked?.search === location.search ? parked.state : null);
  const isKept = (name) => state?.[name] || (name === "description" && state?.[name] === "");
  const restored = PRIVATE.filter((name) => isKept(name) && field(name) && state[name] !== field(name).value);
  for (const name of restored) field(name).value = state[name];
  for (const name of restored) field(name).closest("details")?.setAttribute("open", "");

  // On a first visit the server drew this page before it knew the reader's zone.
  const { reader, fresh } = form.dataset;
  const zoneIsNews = reader !== Intl.DateTimeFormat().resolvedOptions().timeZone && document.cookie.includes("zone=");
  addEventListener("DOMContentLoaded", () =>
    setTimeout(() => {
      if (zoneIsNews && fresh !== undefined && !touched.size && !busy) refresh("reset");
      else if ((zoneIsNews || restored.length) && !byId("preview").dataset.errors.includes('"link"')) refresh();
    }),
  );
  // At Save's address a reload would post again, and a trigger's inputs must not stay in the address.
  if (location.pathname !== form.getAttribute("action") || field("carried").value) {
    remember(byId("preview").dataset.link, false);
  }
  form.querySelector('[aria-invalid="true"]')?.focus();
}
