// Every page loads this, for the behaviours that its modules attach to data attributes.
import "./dialogs.js";
import "./forms.js";
import "./share.js";
import "./time.js";
import { keepPagesWhenIdle } from "../../offline/keep.js";
import { watchForUpgrades } from "./release.js";

watchForUpgrades();
keepPagesWhenIdle();
