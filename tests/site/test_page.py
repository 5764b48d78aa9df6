import json
import re

from fourply.site.page import site_page

PAGE = '<head><!-- site --><script type="module" src="static/js/main.js"></script></head>'
FILES = {
    "js/site/guard.js": b"guard();",
    "js/main.js": b'import { a } from "./play/a.js";\nimport {\n  b,\n} from "./b.js";\n',
    "js/play/a.js": b'import "../main.js";\nexport { c } from "../c.js";\nimport("./later.js");',
    "js/b.js": b"",
    "js/c.js": b"",
    "js/worker.js": b"",
}


def test_the_page_asks_at_once_for_the_modules_that_it_starts_with_and_no_others():
    page = site_page(PAGE, "page-1", FILES, {})
    preloaded = re.findall(r'"modulepreload" href="page-1/js/(.*?)"', page)
    assert sorted(preloaded) == ["b.js", "c.js", "play/a.js"]


def test_an_instructors_text_comes_through_the_manifest_unchanged_and_stays_text():
    text = '</script><!-- site --></head> src="static/a" é'
    page = site_page(PAGE, "page-1", FILES, {"text": text})
    assert json.loads(re.search(r'id="site">([^<]*)</script>', page)[1]) == {"text": text}
