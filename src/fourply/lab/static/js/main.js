// Starts the lab, and keeps the board, the address and the present view in step with the state.
//
// A view is js/NAME/view.js. It exports:
//   layout      optional: "side" (a large board and a 24rem panel), "even" (half each) or "wide"
//               (a small board, and a panel with all the rest of the window, at its full height)
//   labelRows   optional: how many lines of text it puts over each column (board.setLabels)
//   keys        optional: [["T", "Show threats"], ...] for the list of keys
//   mount({ panel, underBoard, board, signal })
//     It is called each time the view is opened, with `panel` and `underBoard` empty. `signal`
//     aborts when the view is left. `board` is board.js's: light, setLabels, setOverlay.
//     It returns an object with any of:
//       update(changed)   the set of the state's keys that changed, plus "position". It is called
//                         once after mount with every key, and so again after a lost connection.
//       onColumn(column)  replaces the default, which is state.js's play. The column is legal.
//       mayMove()         false while the board should take no move
//       onKey(event)      true if it took the key. Keys typed in a field never come here.
