// The explorer as a widget of its own.

import { render } from "./live.js";

export default { render };
