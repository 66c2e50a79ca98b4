"""An engine with one more loss and one more optimiser, which answers a request on each line.

It needs a process of its own, because the API's models are made from the lists on import.
"""

import json
import sys

import numpy as np
from scipy.special import expit, softmax

from logitlab.losses import LOSSES, Loss
from logitlab.losses.loss import LossValues, SigmoidForm, SoftmaxForm
from logitlab.training.descent import Moment
from logitlab.training.optimizers import OPTIMIZERS, SGD
from logitlab.training.optimizers.optimizer import FirstOrder


def focal_of_sigmoid(z, y):
    q = expit(z)
    return -y * (1 - q) * np.log(q) - (1 - y) * q * np.log(1 - q)


def focal_gradients(z, y):
    q = expit(z)
    return (
        q * (1 - q) * (y * np.log(q) - (1 - y) * np.log(1 - q)) + (1 - y) * q**2 - y * (1 - q) ** 2
    )


def focal_of_softmax(z, p):
    q = softmax(z, axis=-1)
    pulls = p * (q * np.log(q) + q - 1)
    values = -(p * (1 - q) * np.log(q)).sum(axis=-1)
    return LossValues.of(values, pulls - q * pulls.sum(axis=-1, keepdims=True))


PULLS = "{y} * (output * np.log(output) + output - 1)"
LOSSES["focal"] = Loss(
    "focal",
    "Focal",
    SigmoidForm(
        formula="−y (1 − q) ln q − (1 − y) q ln(1 − q)",
        error="{slope} × ({label} × ln({output}) − (1 − {label}) × ln(1 − {output}))"
        " + (1 − {label}) × {output}² − {label} × (1 − {output})²",
        numpy="output * (1 - output) * ({y} * np.log(output) - (1 - {y}) * np.log(1 - output))"
        " + (1 - {y}) * output**2 - {y} * (1 - output) ** 2",
        torch="-{y} * (-z).sigmoid() * z.sigmoid().log()"
        " - (1 - {y}) * z.sigmoid() * (-z).sigmoid().log()",
        values=focal_of_sigmoid,
        gradients=focal_gradients,
    ),
    SoftmaxForm(
        formula="−Σ p (1 − q) ln q",
        error="r − {output} × Σ r, where r = {label} × ({output} × ln({output}) + {output} − 1)",
        numpy=f"{PULLS} - output * ({PULLS}).sum(axis=1, keepdims=True)",
        torch="-({y} * (1 - z.softmax(1)) * z.log_softmax(1)).sum(1)",
        of=focal_of_softmax,
    ),
)
OPTIMIZERS["rmsprop"] = FirstOrder(
    name="rmsprop",
    title="RMSProp",
    rule="new = old − rate × g ÷ √s",
    moments=(Moment("squares", "s", "square_avg", 0.99, is_mean=True, power=2),),
    direction=lambda gradient, squares: gradient / (np.sqrt(squares) + 0.1),
    working="{gradient} ÷ (√({squares}) + 0.1)",
    numpy="{gradient} / (np.sqrt({squares}) + 0.1)",
    torch="RMSprop([w, b], lr=rate, eps=0.1)",
    max_rate=0.01,
    safe_rate=SGD.safe_rate,
)

if __name__ == "__main__":
    from logitlab_app.operations.answering import answer

    for line in sys.stdin:
        path, body = json.loads(line)
        reply = answer("POST", path, json.dumps(body).encode(), "en", None)
        print(json.dumps([reply.status, reply.body.decode()]), flush=True)
