package ui

import (
	"errors"
	"maps"
	"runtime"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
)

type nodeKind uint8

const (
	panelNode nodeKind = iota
	rowNode
	columnNode
	scrollNode
	spaceNode
	labelNode
	headingNode
	noteNode
	vectorNode

	// These can have the focus.
	buttonNode
	checkboxNode
	sliderNode
	choiceNode
	keyNode
	listNode
	textNode
	numberNode
	groupNode
)

func (k nodeKind) isFocusable() bool { return k >= buttonNode }

// A nodeKey identifies a widget from frame to frame. It has no label in it, so labels can repeat and change.
type nodeKey struct {
	parent *node
	kind   nodeKind
	// site is where the program made the call, and repeat counts the earlier calls from there, as in a loop.
	site   uintptr
	repeat int
	name   string // a panel's
}

// A node is a widget or a container. It lasts for as long as each frame asks for it.
type node struct {
	nodeKey
	panel    *panel
	children []*node
	// born and seen are the first and the latest generation with it, and repeats counts the later calls from its site in that one.
	born, seen, repeats int

	content
	// control is the part of bounds that is not the label.
	bounds, control canvas.Rect
	// scroll is how much of contentHeight lies above what is seen.
	scroll, contentHeight float32

	// Each of these is for its own kind.
	list   listState
	editor editor
	number numberState
	isOpen bool
}

// content is what a frame says of a node.
type content struct {
	label, value string
	// A slider has its knob at a fraction of its track, and room for its value.
	fraction, valueWidth float32
	// on is set for a ticked checkbox, a key button that waits, and a vector that is a colour.
	on     bool
	color  mgl32.Vec4
	indent float32
	// labelWidth and controlWidth are what the two parts need.
	labelWidth, controlWidth float32
	// height is a space's, or the most that a scrolling node takes.
	height float32
}

// A tree holds the nodes. Each frame is a generation.
type tree struct {
	nodes      map[nodeKey]*node
	generation int
	panels     []*panel
	// parent is the open container, and last the latest node.
	parent, last *node
	// depth counts the open groups round the parent.
	depth int
	text  []byte
}

func (t *tree) startTree() {
	t.generation++
	t.panels = t.panels[:0]
	t.text = t.text[:0]
	t.parent, t.last = nil, nil
	t.depth = 0
}

// sweep forgets the nodes that this frame did not ask for.
func (t *tree) sweep() {
	maps.DeleteFunc(t.nodes, func(_ nodeKey, n *node) bool { return !t.has(n) })
}

func (t *tree) has(n *node) bool   { return n != nil && n.seen == t.generation }
func (t *tree) isNew(n *node) bool { return n.born == t.generation }

// keep copies a string until the next Begin, so that the caller's can be on the stack.
func (t *tree) keep(text string) string {
	start := len(t.text)
	t.text = append(t.text, text...)
	return t.textFrom(start)
}

// textFrom returns what has been appended to t.text. The next frame overwrites it.
func (t *tree) textFrom(start int) string {
	kept := t.text[start:]
	return unsafe.String(unsafe.SliceData(kept), len(kept))
}

// callSite returns the place in the program that called its caller.
func callSite() uintptr {
	const framesToSkip = 3 // runtime.Callers, callSite and the widget
	var site [1]uintptr
	runtime.Callers(framesToSkip, site[:])
	return site[0]
}

// claim returns the next node with a key that this frame has not used.
func (t *tree) claim(key nodeKey) *node {
	n := t.nodes[key]
	if t.has(n) {
		n.repeats++
		key.repeat = n.repeats
		n = t.nodes[key]
	}
	if n == nil {
		key.name = strings.Clone(key.name)
		n = &node{nodeKey: key, born: t.generation}
		t.nodes[key] = n
	}
	n.seen = t.generation
	n.repeats = 0
	n.children = n.children[:0]
	n.content = content{}
	t.last = n
	return n
}

// add puts a node in the open container.
func (u *UI) add(kind nodeKind, site uintptr) *node {
	if u.parent == nil {
		u.fail(errors.New("a widget was called outside any Panel"))
		return &node{panel: &panel{style: u.style()}}
	}
	n := u.claim(nodeKey{parent: u.parent, kind: kind, site: site})
	n.panel = u.parent.panel
	n.indent = float32(u.depth) * n.panel.style.em(indentEm)
	u.parent.children = append(u.parent.children, n)
	if kind.isFocusable() {
		n.panel.widgets = append(n.panel.widgets, n)
		u.grantFocusRequest(n)
	}
	return n
}

// addLabelled adds a widget that has a label beside a control, whose width is in ems.
func (u *UI) addLabelled(kind nodeKind, site uintptr, label string, controlWidth float32) *node {
	n := u.add(kind, site)
	s := &n.panel.style
	n.label = u.keep(label)
	n.controlWidth = s.em(controlWidth)
	if label != "" {
		n.labelWidth = n.indent + textWidth(n.label, s.text()) + s.em(1)
	}
	return n
}

// fill calls a function with a container open.
func (t *tree) fill(container *node, contents func()) {
	outer := t.parent
	t.parent = container
	if contents != nil {
		contents()
	}
	t.parent = outer
	t.last = container
}

// isWithin also reports true for the container itself, and for a nil one, which is the whole screen.
func (n *node) isWithin(container *node) bool {
	for n != nil && n != container {
		n = n.parent
	}
	return n == container
}
