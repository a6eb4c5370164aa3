// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.0;

/// Asks for an interface as ERC-165 tells a contract to: in a static call with limited gas.
contract Detector {
    function ask(address target, bytes4 id, uint256 limit) external view returns (bool supported, uint256 used) {
        bytes memory input = abi.encodeWithSignature("supportsInterface(bytes4)", id);
        uint256 start = gasleft();
        (bool answered, bytes memory answer) = target.staticcall{gas: limit}(input);
        used = start - gasleft();
        supported = answered && abi.decode(answer, (bool));
    }
}
