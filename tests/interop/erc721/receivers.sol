// SPDX-License-Identifier: MIT OR Apache-2.0
// Contracts that the tests send cards to.
pragma solidity ^0.8.0;

bytes4 constant ACCEPTED = bytes4(keccak256("onERC721Received(address,address,uint256,bytes)"));

interface Cards {
    function ownerOf(uint256 id) external view returns (address);
    function balanceOf(address owner) external view returns (uint256);
    function getApproved(uint256 id) external view returns (address);
}

/// Logs what it was given, and what it could read of its caller at that moment.
contract Accepts {
    event Received(address caller, address operator, address from, uint256 id, bytes32 dataHash);
    event Saw(address owner, address approved, uint256 senderBalance, uint256 ownBalance);

    function onERC721Received(address operator, address from, uint256 id, bytes calldata data)
        external
        returns (bytes4)
    {
        // Solidity's decoder forgives missing or dirty padding. Another language's might not.
        require(keccak256(msg.data) == keccak256(abi.encodeWithSelector(ACCEPTED, operator, from, id, data)));
        Cards cards = Cards(msg.sender);
        emit Received(msg.sender, operator, from, id, keccak256(data));
        emit Saw(cards.ownerOf(id), cards.getApproved(id), cards.balanceOf(from), cards.balanceOf(address(this)));
        return ACCEPTED;
    }
}

contract Reverts {
    function onERC721Received(address, address, uint256, bytes calldata) external pure returns (bytes4) {
        revert("No, thank you");
    }
}

/// Its revert data is exactly what an acceptance would return.
contract RevertsWithTheValue {
    fallback() external {
        bytes memory answer = abi.encode(ACCEPTED);
        assembly ("memory-safe") {
            revert(add(answer, 32), 32)
        }
    }
}

contract HasNoHook {}

/// Returns the transfer's `data`, byte for byte, as its answer.
contract Echoes {
    fallback(bytes calldata input) external returns (bytes memory answer) {
        (,,, answer) = abi.decode(input[4:], (address, address, uint256, bytes));
    }
}

/// Makes the calls that `data` lists to its caller, from inside the hook, and then accepts or refuses.
contract Reenters {
    struct Call {
        bytes input;
        uint256 value;
    }

    constructor() payable {}

    function onERC721Received(address, address, uint256, bytes calldata data) external returns (bytes4) {
        (Call[] memory calls, bool accept) = abi.decode(data, (Call[], bool));
        for (uint256 i = 0; i < calls.length; i++) {
            (bool done,) = msg.sender.call{value: calls[i].value}(calls[i].input);
            require(done, "The inner call failed");
        }
        return accept ? ACCEPTED : bytes4(0);
    }
}
