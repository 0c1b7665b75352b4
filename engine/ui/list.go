package ui

import (
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

type listState struct {
	// cursor is the item that keys have moved to.
	count, selected, cursor int
	// visible has the items from first on. The others cost nothing.
	first   int
	visible []string
}

// List shows some rows of a list that scrolls, and reports that the player has picked an item, even if it was already the
// selected one. An index that is out of range selects none. Its cost does not grow with the number of items.
func (u *UI) List(selected *int, items []string, rows int) (picked bool) {
	selected = notNil(u, "List", selected)
	n := u.add(listNode, callSite())
	s, list := &n.panel.style, &n.list
	n.controlWidth = s.em(controlWidthEm)
	n.height = n.listRow(max(rows, 1)).Y + s.em(listPaddingEm)
	n.contentHeight = n.listRow(len(items)).Y + s.em(listPaddingEm)
	n.bounds.Height = n.height
	list.count = len(items)

	step := u.stepFor(n)
	isSetByGame := u.isNew(n) || *selected != list.selected
	if isSetByGame {
		list.cursor = *selected
	}
	list.cursor = clamp(list.cursor+step, 0, list.count-1)
	if isSetByGame || step != 0 || u.keys.confirmed == n {
		row := inset(n.listRow(list.cursor), 0, -s.em(listPaddingEm))
		n.scrollToShow(row.Y, bottom(row))
	}
	picked = u.keys.confirmed == n && list.count > 0
	if i := n.itemAt(u.mouse.at[1]); u.mouse.clicked == n && i >= 0 && i < list.count {
		list.cursor = i
		picked = true
	}
	if picked {
		*selected = list.cursor
	}
	list.selected = *selected

	n.scrollTo(n.scroll)
	list.first = clamp(n.itemAt(n.bounds.Y), 0, list.count)
	list.visible = list.visible[:0]
	for _, item := range items[list.first:clamp(n.itemAt(bottom(n.bounds))+1, list.first, list.count)] {
		list.visible = append(list.visible, u.keep(item))
	}
	return picked
}

// listRow returns the top and height of an item within the list's content.
func (n *node) listRow(i int) canvas.Rect {
	s := &n.panel.style
	return canvas.Rect{Y: s.em(listPaddingEm) + float32(i)*s.em(listRowEm), Height: s.em(listRowEm)}
}

// itemAt takes a height on the screen, and can return an index that is out of range.
func (n *node) itemAt(y float32) int {
	top := n.listRow(0)
	return int(clamp(sl.Floor((y-n.bounds.Y+n.scroll-top.Y)/top.Height), -1, float32(n.list.count)))
}

// scrollCursor takes the cursor along when keys scroll the list.
func (n *node) scrollCursor(distance float32) {
	row := n.listRow(0).Height
	top, bottom := n.itemAt(n.bounds.Y+row/2), n.itemAt(bottom(n.bounds)-row/2)
	n.list.cursor = clamp(n.list.cursor+int(distance/row), top, bottom)
}
