"""What a column's name says about its role."""

import re
from collections.abc import Callable


def _any_of(pattern: str) -> Callable[[str], bool]:
    return lambda name: re.fullmatch(pattern, name[:100].casefold()) is not None


_names_label = _any_of(r"class(es)?|labels?|targets?|클래스|레이블|라벨")
_suggests_label = _any_of(
    r"(.*[ _.])?(class|label|target|species|variety|category|group|outcome|diagnosis)([ _.].*)?"
    r"|품종|종|분류"
)
names_kinds = _any_of(r"(.*[ _.])?(kind|type|cluster|cultivar|quality|stage|y|종류)")
names_sex = _any_of(r"(is_?)?(sex|gender|male|female)|성별")
names_row_numbers = _any_of(r"(.*[ _.])?id|index|idx|row([ _.]?names?)?|no\.?|#|unnamed: \d+|번호")
names_records = _any_of(
    r"(sample|specimen|record|row|case|subject|participant|patient|student|customer|passenger"
    r"|serial|obs|observation|trial|run|item)([ _.]*(number|num|no|nr|id|#)\.?)?|.+번호|학번|연번"
)
is_unit_or_type = _any_of(
    r"[(\[<].*[)\]>]|\S{0,3}[%°/²³$€]\S{0,3}|[cdkmnμu]?[mgls]|in|ft|lbs?|oz|h|min|k?hz|k?pa|deg"
    r"|(centi|milli|kilo)?(met(er|re)|gram|second)s?|inches|minutes|hours|days|years|yrs?|usd|eur"
    r"|[cd]|continuous|discrete|num(eric|ber)?|real|double|(float|int)\d*|integer|units?|-|"
)


def label_weight(name: str) -> int:
    """2 for a name that means the label, 1 for one that suggests it, otherwise 0."""
    return 2 if _names_label(name) else 1 if _suggests_label(name) else 0
