from prism_stack.frontends.frame_times import FrameTimes


def verdicts(*milliseconds):
    times = FrameTimes()
    for each in milliseconds:
        times.add(each / 1000)
        yield times.was_slow


def test_only_a_picture_well_above_the_usual_time_is_slow():
    assert list(verdicts(2, 2.5, 6, 2)) == [False, False, True, False]


def test_a_machine_that_stays_slow_has_a_new_usual_time():
    *_, last = verdicts(2, *[6] * 120)
    assert not last
