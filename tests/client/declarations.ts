// For the type check of protocol/js: both entries export what battisi.d.ts declares, and no more.
import type * as declared from "../../protocol/js/battisi.js";
import * as browser from "../../protocol/js/browser.js";
import * as node from "../../protocol/js/node.js";

export const entries: (typeof declared)[] = [browser, node];
export const names: (keyof typeof declared)[] = [] as (keyof typeof browser | keyof typeof node)[];
