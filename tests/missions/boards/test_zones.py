from random import Random

from shapely import Point, Polygon

from missions.boards.data import Zone


def test_any_zone_is_judged_as_shapely_judges_it():
    rng, simple = Random(1), 0
    for _ in range(1000):
        points = tuple((rng.randint(0, 4), rng.randint(0, 4)) for _ in range(rng.randint(3, 6)))
        zone, polygon = Zone(side="party", points=points), Polygon(points)
        assert zone.is_simple() == (polygon.is_valid and polygon.area > 0), points
        if zone.is_simple():
            simple += 1
            assert polygon.contains(Point(zone.inner_point())), points
    assert 200 < simple < 800
