import json
from urllib.request import urlopen

from mockpager import Feed, Screen


class FeedModel:
    def __init__(self, url):
        self.url, self.ids, self.page, self.is_loading = url, [], 1, False

    def load_more(self):
        if self.is_loading:
            return
        self.is_loading = True
        try:
            items = json.load(urlopen(f"{self.url}/items?page={self.page}"))
            self.ids = self.ids + [item["id"] for item in items if item["id"] not in self.ids]
            self.page += bool(items)
        except OSError:
            pass  # The next scroll asks again.
        self.is_loading = False


def test_the_screen_stays_right(mockpager):
    def make(url):
        model = FeedModel(url)
        return Feed(lambda: Screen(model.ids, busy=model.is_loading), appear=model.load_more, more=model.load_more)

    report = mockpager.check_feed(make, endpoint="items")
    assert report.passed, report
