// A worker runs the same program as the page. It is sent that first, and then requests for bouts.

import { reportCrash } from "./start.js";
import start from "./winded.js";

addEventListener(
  "message",
  ({ data }) => start({ module_or_path: data }).catch((cause) => reportCrash(String(cause))),
  { once: true },
);
