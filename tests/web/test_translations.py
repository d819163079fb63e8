"""Every text of every page exists in English and in German."""

import re

from knobel.render.page import assemble, read_asset
from support import ROOT

FOLDERS = {"app/": ROOT / "web" / "page", "": ROOT / "render"}
# Adds each module's words in turn, and describes them before the next module can replace any.
DESCRIBE_WORDS = """async (modules) => {
  const { words } = await import("page/words.js");
  const shape = (text) =>
    typeof text === "object" ? Object.keys(text).join() : text && typeof text;
  const described = [];
  for (const name of modules) {
    await import(name);
    for (const [key, { en, de }] of Object.entries(words)) {
      described.push([key, shape(en), shape(de)]);
    }
  }
  return described;
}"""


def sources(pattern):
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for prefix, folder in FOLDERS.items()
        for path in folder.rglob(pattern)
    }


def test_both_languages_have_the_same_keys_and_every_used_key_exists(browser):
    scripts = sources("*.js")
    modules = [name for name, source in scripts.items() if "addWords(" in source]
    scripts["all.js"] = "".join(f'import "{name}";\n' for name in modules)
    html = assemble(
        body="monkey/photo/body.html",
        styles=[],
        script="all.js",
        title="",
        identity="",
        data={},
        language=None,
        read=lambda name: scripts.get(name) or read_asset(name),
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(html.replace('import "all.js";</script>', "</script>"))
        words = page.evaluate(DESCRIBE_WORDS, modules)
    assert [key for key, english, german in words if not english or english != german] == []

    text = "".join([*scripts.values(), *sources("*.html").values()])
    used = re.findall(
        r'(?:\b(?:say|button|link|choice|sheetButton)\(|data-(?:say|label)=)"([\w-]+)"', text
    )
    assert len(used) > 100
    assert set(used) - {key for key, _, _ in words} == set()
