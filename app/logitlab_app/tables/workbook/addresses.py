"""Cell addresses such as B7, to and from rows and columns that count from 0."""

from string import ascii_uppercase, digits


def column_index(letters: str) -> int:
    if not 0 < len(letters) <= 7:
        raise ValueError(letters)
    number = 0
    for letter in letters.upper():
        number = 26 * number + ascii_uppercase.index(letter) + 1
    return number - 1


def position(text: str) -> tuple[int, int]:
    letters = text.rstrip(digits)
    return int(text[len(letters) :]) - 1, column_index(letters)


def address(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters = ascii_uppercase[column % 26] + letters
        column = column // 26 - 1
    return f"{letters}{row + 1}"
