import pytest

from logitlab.messages import InputError
from logitlab_app.readers.pasted.distributions import read_distributions
from logitlab_app.readers.pasted.reading import read_array


def read(text, max_columns=1):
    return " | ".join(
        " ".join(
            map("=".join, zip(column.names, column.values, strict=True))
            if column.names
            else column.values
        )
        for column in read_distributions(text, max_columns)
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1/2 25% 0.25", "1/2 25% 0.25"),
        ("2,1,1", "2 1 1"),
        ("0.5,0.5", "0.5 0.5"),
        ("7", "7"),
        ("1\t2\t3", "1 2 3"),
        ("1\n2\n3", "1 2 3"),
        ("0,5\n0,25\n0,25\n", "0.5 0.25 0.25"),
        ("50 %; 25 %; 25 %", "50% 25% 25%"),
        ("2e307 1e307 0", "2e307 1e307 0"),
        ("[0,5,25]", "0 5 25"),
        ("np.array([0.5, 0.25, 0.25])", "0.5 0.25 0.25"),
        ("p = tensor([[0.5000, 0.5000]], dtype=torch.float64)", "0.5 0.5"),
        ("[0.1 0.2\n 0.3 0.4]", "0.1 0.2 0.3 0.4"),
        ("rain 3, sun 1", "rain=3 sun=1"),
        ("맑음 50% 흐림 30% 비 20%", "맑음=50% 흐림=30% 비=20%"),
        ("맑음: 2\n비: 1\nlight snow: 1", "맑음=2 비=1 light snow=1"),
        ("class 1: 5, class 2: 7", "class 1=5 class 2=7"),
        ("a=1,b=2", "a=1 b=2"),
        ("Counter({'a, b': 3, 'c':1})", "a, b=3 c=1"),
        ("a\t2\r\nb\t1", "a=2 b=1"),
        ("a,2\nb,1", "a=2 b=1"),
        ("a;0,5\nb;0,5", "a=0.5 b=0.5"),
        ("1 10\n2 12\n3 9", "1=10 2=12 3=9"),
        ("face,count\n1,10\n2,12", "1=10 2=12"),
        ("눈\t횟수\n2\t10\n4\t12", "2=10 4=12"),
        ("count\n3\n1", "3 1"),
        ("sky\nrain    3\nsun     1\nName: count, dtype: int64", "rain=3 sun=1"),
        ("rain    0.75\r\nsun     0.25\r\ndtype: float64\r\n", "rain=0.75 sun=0.25"),
        ("[np.float64(0.25), np.float64(0.75)]", "0.25 0.75"),
        ("tensor([0.2, 0.8], device='cuda:0', grad_fn=<SoftmaxBackward0>)", "0.2 0.8"),
        (
            "<tf.Tensor: shape=(2,), dtype=float32, numpy=array([0.2, 0.8], dtype=float32)>",
            "0.2 0.8",
        ),
        ("[1/2, 1/4, 25%]", "1/2 1/4 25%"),
        ("np.array([1/3, 2/3], dtype=float)", "1/3 2/3"),
        ("p <- c(0.5, 0.5)", "0.5 0.5"),
        ("dict(a=1, b=2)", "a=1 b=2"),
        ("½ ¼ ¼", "½ ¼ ¼"),
        ("NaN 1\nsun 2", "NaN=1 sun=2"),
        ("(1, 2, 3)", "1 2 3"),
        ("list(1, 2)", "1 2"),
    ],
)
def test_lists_and_named_values_are_read(text, meant):
    assert read(text) == meant


def test_the_index_of_a_series_is_names_even_with_room_for_two_columns():
    assert read("label\n1    700\n0    300\nName: count, dtype: int64", 2) == "1=700 0=300"


def test_a_table_holds_p_and_q():
    for text in ["a 1 3\nb 2 4", "name,P,Q\na,1,3\nb,2,4", "name\tQ\tP\na\t3\t1\nb\t4\t2"]:
        assert read(text, 2) == "a=1 b=2 | a=3 b=4"
    assert read("0.6 0.9\n0.4 0.1", 2) == "0.6 0.4 | 0.9 0.1"


@pytest.mark.parametrize(
    "text",
    [
        "0.5 0.25 O.15",
        "O.5 0.25 O.15 0.1",
        "0.5 x 0.5",
        "1O 5 2O 5",
        "rain 3 sun",
        "rain three\nsun 1\nsnow 2",
        "rain 3, rain 1",
        "a 1 3\nb 2 4",
        "a\t\t3\nb\t\t4",
        "0.6 0.9\n0.4 0.1",
        "1 10\n2\n3 9",
        "0,10\n1,12\n2,9",
        "1,000 2,000",
        "1 000 2 000",
        "0,5",
        "3:1",
        "1:2:1",
        "1/0 1",
        "[[1, 2], [3, 4]]",
        "[('a', 1), ('b', 2)]",
        "np.log([1, 2])",
        "[0.1, ..., 0.2]",
        "[]",
        "the cat sat",
        "[nan, 1.0]",
        "1,0 0,1",
        ",,,",
    ],
)
def test_what_could_mean_two_things_is_refused(text):
    with pytest.raises(InputError):
        read(text)


def test_unknown_headings_are_named():
    with pytest.raises(InputError, match="Weather Days"):
        read("Weather\tDays\nsun\t200\nrain\t100")


@pytest.mark.parametrize("separator", [" ", "  ", "\n", "\t", "; "])
def test_decimal_commas_read_the_same_as_in_a_diagnosis(separator):
    text = separator.join(["0,5", "0,25", "0,25"])
    assert read(text) == "0.5 0.25 0.25"
    assert read_array(text, "logits").values.tolist() == [0.5, 0.25, 0.25]


@pytest.mark.parametrize("text", ["1,000 2,000", "1,5 2,5", "1,0 0,1"])
def test_an_ambiguous_comma_is_named_on_both_pages(text):
    for reader in (read, lambda text: read_array(text, "logits")):
        with pytest.raises(InputError) as refusal:
            reader(text)
        assert refusal.value.code == "ambiguous_comma"
