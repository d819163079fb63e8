from types import SimpleNamespace

from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import Tally


def test_the_time_left_ignores_a_slow_start_and_admits_an_overrun():
    reports, clock, tally = [], SimpleNamespace(seconds=0), Tally()
    reporter = Reporter(reports.append, clock, tally, expected_work=10e6)
    for seconds, work in ((5, 100), (6, 1e6), (8, 3e6), (20, 11e6)):
        clock.seconds, tally.work = seconds, work
        reporter.report()
    assert [report.seconds_left for report in reports] == [None, None, 7, None]
