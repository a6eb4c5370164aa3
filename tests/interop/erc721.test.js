// ERC-721 with Metadata, ERC-4906, ERC-165 and ERC-6093, requirement by requirement, as ethers sees them.
// Every call of the standard is made from its ABI alone, and signed by an Ethereum key.

import { after, before, describe } from "node:test";
import { describeAgreement } from "./erc721/agreement.js";
import { describeApprovals } from "./erc721/approvals.js";
import { describeOtherFaces } from "./erc721/faces.js";
import { describeMalformedCalls } from "./erc721/malformed.js";
import { describeReads } from "./erc721/reads.js";
import { describeReceivers } from "./erc721/receivers.js";
import { describeReentry } from "./erc721/reentry.js";
import { closeScene, openScene } from "./erc721/scene.js";
import { describeTransfers } from "./erc721/transfers.js";

describe("the ERC-721 face", () => {
  before(openScene);
  after(closeScene);

  describeReads();
  describeApprovals();
  describeTransfers();
  describeMalformedCalls();
  describeOtherFaces();
  describeReceivers();
  describeReentry();
  describeAgreement();
});
