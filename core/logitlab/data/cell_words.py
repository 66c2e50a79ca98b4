"""Words in a cell that are not values: they say that none is there, or that a row is not data."""

BLANKS = frozenset({"", "?", "na", "n/a", "nan", "null", "<na>"}) | frozenset(
    "#n/a #div/0! #value! #num! #ref! #name? #null! #spill! #calc! #field! #blocked! #connect! "
    "#busy! #unknown! #python! #getting_data #error! #nv #wert! #zahl! #bezug!".split()
)
# These could be a category's name, but among numbers they can only mean that none is there.
NUMBER_BLANKS = BLANKS | set("none - -- – — . n.a.".split())
# How a remark under a table differs from a name: a mark, a colon, or five words.
REMARK = r"^[#*※(]|:\s|(?:\S+\s+){4}\S"
TOTALS = frozenset({"total", "totals", "total:", "grand total", "sum", "합계", "총계"})
# These also begin such a row, unless they could be a category.
SUMMARIES = frozenset("average mean median subtotal summe gesamt mittelwert".split()) | frozenset(
    ("평균", "소계", "총합", "합 계", "총 계", "평 균")
)
