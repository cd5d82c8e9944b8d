// keep.js adds this to the pages of those who have played offline.
import { refill } from "./reserve.js";

refill();
