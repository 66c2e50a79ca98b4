import { bindControls } from "../../shared/ui/controls.js";
import { startPage } from "../../shared/ui/page.js";
import { trueClassOf } from "./classes.js";
import { startMany } from "./many.js";
import { startOne } from "./one.js";
import { startSoftmax } from "./softmax.js";
import { PRESETS, TABLE } from "./state.js";
import { startSurfaces } from "./surfaces.js";

const store = startPage(TABLE, PRESETS, ["camera", "look", "height"]);
bindControls(store, { trueClass: { get: () => trueClassOf(store.state) } });
startOne(store);
startMany(store);
startSurfaces(store);
startSoftmax(store);
