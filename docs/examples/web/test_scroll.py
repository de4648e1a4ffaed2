"""Has mockpager scroll and refresh index.html while its replies are on their way, and judge what it shows."""

from mockpager import WebFeed


def test_the_feed(mockpager, app_url):
    page = WebFeed(
        app_url + "?api={url}", rows="#items li", busy=".spinner", failed=".error", refresh="#refresh", retry="#retry"
    )
    report = mockpager.check_feed(page, endpoint="items")
    assert report.passed, report
