"use strict";(()=>{onmessage=({data:s,ports:[e]})=>setTimeout(()=>e.postMessage(null),s);})();
