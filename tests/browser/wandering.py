"""A user who does random things to any page, over a network that delays and reorders replies."""

import random

from playwright.sync_api import Error

from tests.browser.driving import SHOW_ALL, settle

# Leaving the page and saving files are called off, so that every button can be pressed.
UNSTEADY_NETWORK = """(delays) => {
  const send = XMLHttpRequest.prototype.send;
  let count = 0;
  XMLHttpRequest.prototype.send = function (body) {
    setTimeout(() => send.call(this, body), delays[count++ % delays.length]);
  };
  navigation.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument) event.preventDefault();
  });
}"""
# Tabs, examples and the rest are drawn by kind, so that a long table does not get every turn.
PICK = """([kindShare, share]) => {
  const kinds = {
    tab: "[data-key=view]:not(:checked)",
    select: "main select",
    tick: "main :is([type=checkbox], [type=radio]:not(:checked)):not([data-key=view])",
    slider: "main [type=range]",
    field: "main [type=text]",
    box: "main textarea",
    button: "main button:not(#unfold)",
    chart: "main .chart[data-drawn]",
    history: "#undo, #redo",
  };
  // The pulsars' download would ask another host.
  const isUsable = (element) => element.checkVisibility({ visibilityProperty: true })
    && !element.matches(":disabled, [readonly]")
    && !element.closest(".download, #download, .chart-tools, #notices, [inert]");
  for (const details of document.querySelectorAll("main details:not(.menu)")) details.open = true;
  const found = Object.entries(kinds)
    .map(([kind, selector]) => [kind, [...document.querySelectorAll(selector)].filter(isUsable)])
    .filter(([, elements]) => elements.length);
  const [kind, elements] = found[Math.floor(kindShare * found.length)];
  const element = (window.picked = elements[Math.floor(share * elements.length)]);
  const name = element.id || element.dataset.key || element.ariaLabel || element.textContent.trim();
  const options = [...(element.options ?? [])].filter((o) => !o.disabled && o.value !== "file");
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const [value, box] = [element.value, [x, y, width, height]];
  return { kind, name, value, box, options: options.map((option) => option.value) };
}"""
COME_TO_REST = """() => {
  document.activeElement.blur();
  for (const details of document.querySelectorAll("main details")) {
    details.open = !details.matches(".menu");
  }
  // A passing message makes its column taller, and with it the chart alongside.
  for (const message of document.querySelectorAll("[data-passing]")) message.style.display = "none";
  // Links carry neither a playback nor a zoom.
  for (const button of document.querySelectorAll("main button")) {
    const stops = /^(Pause|Stop|Zoom out|Reset view)$/.test(button.innerText.trim());
    if (stops && button.checkVisibility()) button.click();
  }
}"""
# Mark with data-passing whatever rightly stays out of a link.
SIGHT = """() => {
  const main = document.querySelector("main");
  const isLasting = (element) => element.checkVisibility()
    && !element.closest("#notices, .chart, [data-passing], textarea:not([data-key])");
  const seen = (selector) => [...document.querySelectorAll(selector)].filter(isLasting);
  const lines = [];
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (data.trim() && isLasting(parentElement)) lines.push(data.trim());
  }
  for (const control of seen("main :is(input:not([type=file]), select, textarea, button)")) {
    const name = control.id || control.dataset.key || control.ariaLabel || control.textContent;
    const isTick = control.matches("[type=checkbox], [type=radio]");
    const marks = `${isTick && control.checked ? " ticked" : ""}${control.disabled ? " off" : ""}`;
    lines.push(`${name.trim()} = ${control.value}${marks}`);
  }
  for (const part of seen("[data-outdated]")) lines.push(`outdated: ${part.dataset.outdated}`);
  const digest = (text = "") => [...text].reduce((sum, c) => (31 * sum + c.charCodeAt(0)) | 0, 0);
  for (const chart of main.querySelectorAll(".chart")) {
    if (!chart.checkVisibility() || chart.closest("[data-passing]")) continue;
    const { data, layout } = chart.querySelector(".plot") ?? {};
    lines.push(
      `${chart.id} traces: ${digest(JSON.stringify(data))}`,
      `${chart.id} axes: ${JSON.stringify([layout?.xaxis?.range, layout?.yaxis?.range])}`,
      `${chart.id} drawing: ${digest(chart.querySelector(":scope > canvas")?.toDataURL())}`,
    );
  }
  return lines;
}"""
DELAYS = (0, 0, 20, 60, 150, 400)
NUMBERS = ("0", "1", "2", "3", "7", "40", "-4", "0.25", "0,8", "5e-3", "1/3", "oops", "")
WORDS = ("0", "10", "110", "rain", "맑음", "")
TEXTS = ("1 0 1", "3 1 2", "0.5 0.25 0.25")


class Wanderer:
    def __init__(self, page, seed):
        self.page = page
        self.random = random.Random(seed)
        self.actions = []
        page.evaluate(UNSTEADY_NETWORK, self.random.choices(DELAYS, k=101))

    def act(self):
        target = self.page.evaluate(PICK, [self.random.random(), self.random.random()])
        element = self.page.evaluate_handle("picked").as_element()
        move = {
            "select": self.select,
            "slider": self.drag,
            "chart": self.drag,
            "field": self.type,
            "box": self.type,
        }.get(target["kind"], self.click)
        try:
            how = move(element, target)
        except Error:
            how = "missed, because a reply took it away"
        self.actions.append(f"{target['kind']} {target['name']}: {how}")

    def click(self, element, target):
        element.click(force=True, timeout=2000)
        return f"click {target['value']}"

    def select(self, element, target):
        value = self.random.choice(target["options"] or [None])
        element.select_option(value, timeout=2000)
        return f"choose {value}"

    def type(self, element, target):
        is_number = "number" in (element.get_attribute("class") or "")
        is_box = target["kind"] == "box"
        text = self.random.choice(TEXTS if is_box else NUMBERS if is_number else WORDS)
        key = "Tab" if is_box else self.random.choice(("Enter", "Enter", "Tab", "ArrowUp"))
        element.fill(text, timeout=2000)
        self.page.keyboard.press(key)
        return f"type {text!r} and {key}"

    def drag(self, element, target):
        """Through one to three places; with one it is a click."""
        x, y, width, height = target["box"]
        places = [
            [round(self.random.uniform(0.15, 0.85), 2) for _ in "xy"]
            for _ in range(self.random.randint(1, 3))
        ]
        first, *rest = [(x + across * width, y + down * height) for across, down in places]
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for place in rest:
            self.page.mouse.move(*place, steps=2)
        self.page.mouse.up()
        return f"press through {places}"


def sight(page):
    """What the page shows once it is at rest, as lines of text."""
    page.mouse.move(0, 0)
    page.evaluate(SHOW_ALL)
    page.evaluate(COME_TO_REST)
    settle(page)
    return page.evaluate(SIGHT)
