from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag

from tests.archive.support import ARCHIVES
from tests.runtime.support import translated


def sample(name):
    return (ARCHIVES / name).read_bytes()


def app(body):
    return translated(f"APP game\nENDA\nPROC game:\n{body}\nENDP")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.tags, self.text = path, [], ""
        self.feed(path.read_text("utf-8"))
        self.words = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.text += "\n" if tag in ("br", "td", "th", "p") else ""

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]

    def targets(self):
        """Return the files that the page links to or shows."""
        addresses = (urldefrag(each).url for each in self.values("href") + self.values("src"))
        local = (each for each in addresses if each and not each.startswith("data:"))
        return [(self.path.parent / unquote(each)).resolve() for each in local]


def page_of(site, pattern):
    """Return the one page whose name in the catalogue matches, such as `files/game-opa`."""
    (path,) = (site / "catalogue").glob(f"{pattern}*.html")
    return Page(path)


def all_pages(site):
    return [Page(path) for path in sorted(site.rglob("*.html"))]


def all_words(site):
    return " ".join(page.words for page in all_pages(site))
