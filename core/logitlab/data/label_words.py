"""Words, in a column's name or its values, that tell whether it is a label."""

import re

from logitlab.data.table import tidy


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


YES = _set("yes y true t 1 positive pos + pass o ja oui wahr vrai 예 네 참 양성 합격 있음")
NO = _set("no n false f 0 negative neg fail nein non 아니오 아니요 거짓 음성 불합격 없음")

# Whole names that say "this is the label".
LABELS = _set("label labels target y 레이블 라벨 정답 타깃 타겟")
# Whole names that usually do, but may be a feature: a passenger's class, a blood test's result.
CLASSES = _set("class classification outcome result diagnosis species num 결과 진단 판정 분류")
# What people predict, as any word of a name.
OUTCOMES = _set(
    "label target outcome diagnosis survived survival died death dead churn churned exited "
    "attrition left default defaulted delinquent bankrupt fraud fraudulent spam phishing "
    "malignant disease diabetes stroke cancer readmitted passed pass failed failure admit "
    "admitted approved accepted hired promoted bought purchased purchase clicked click converted "
    "subscribed deposit response responded cancelled canceled won win success satisfied "
    "satisfaction defective edible poisonous loanstatus "
    "gekündigt gekauft bestanden überlebt "
    "합격 생존 사망 이탈 해지 퇴사 이직 부도 연체 사기 스팸 불량 고장 구매 승인 발병 당뇨 성공"
)
# As a column's value, these have another, everyday sense.
EVERYDAY = _set("left default deposit purchase click stroke")
# Words that turn an outcome into something known beforehand.
EARLIER = _set("previous prev prior past history family parent has 과거 이전 이력 가족력")
# Words that mark a yes-or-no answer.
FLAGS = _set("is was did will flag 여부 유무")
# What tables record about people, and seldom predict.
TRAITS = _set(
    "sex gender male female race ethnicity married marital senior geschlecht sexe sexo "
    "성별 결혼 혼인 기혼"
)


def words_of(name: str) -> list[str]:
    """`isFraud`, `is_fraud` and `Is fraud?` have the same words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tidy(name))
    return re.findall(r"[^\W_]+", spaced.casefold())


def mentions(words: list[str], known: frozenset[str]) -> bool:
    joined = "".join(words)
    if joined in known or not known.isdisjoint(words):
        return True
    # Korean compounds are written without spaces.
    return not joined.isascii() and any(not word.isascii() and word in joined for word in known)
