// ERC-165, ERC-721 with Metadata, ERC-4906 and ERC-6093, written from the standards and not from the contract.

import { Interface } from "ethers";

export const STANDARD = new Interface([
  "function supportsInterface(bytes4 interfaceID) view returns (bool)",

  "event Transfer(address indexed from, address indexed to, uint256 indexed tokenId)",
  "event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId)",
  "event ApprovalForAll(address indexed owner, address indexed operator, bool approved)",
  "function balanceOf(address owner) view returns (uint256)",
  "function ownerOf(uint256 tokenId) view returns (address)",
  "function safeTransferFrom(address from, address to, uint256 tokenId, bytes data) payable",
  "function safeTransferFrom(address from, address to, uint256 tokenId) payable",
  "function transferFrom(address from, address to, uint256 tokenId) payable",
  "function approve(address approved, uint256 tokenId) payable",
  "function setApprovalForAll(address operator, bool approved)",
  "function getApproved(uint256 tokenId) view returns (address)",
  "function isApprovedForAll(address owner, address operator) view returns (bool)",

  "function name() view returns (string)",
  "function symbol() view returns (string)",
  "function tokenURI(uint256 tokenId) view returns (string)",

  "event MetadataUpdate(uint256 tokenId)",

  "error ERC721InvalidOwner(address owner)",
  "error ERC721NonexistentToken(uint256 tokenId)",
  "error ERC721IncorrectOwner(address sender, uint256 tokenId, address owner)",
  "error ERC721InvalidSender(address sender)",
  "error ERC721InvalidReceiver(address receiver)",
  "error ERC721InsufficientApproval(address operator, uint256 tokenId)",
  "error ERC721InvalidApprover(address approver)",
  "error ERC721InvalidOperator(address operator)",
]);
export const SAFE = "safeTransferFrom(address,address,uint256)";
export const SAFE_WITH_DATA = "safeTransferFrom(address,address,uint256,bytes)";
/** What a receiver answers to accept a card. */
export const ACCEPTED = "0x150b7a02";
