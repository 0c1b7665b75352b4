package scene

// Layers is a mask with a bit for each layer, by which queries ignore nodes.
// The root starts in Layers(1). A node that was never given layers is in those of its present parent.
type Layers uint32

// Collider is the layer whose nodes queries find even while they are hidden: invisible walls, and plain stand-ins for fine meshes.
const Collider Layers = 1 << 31

// Layers returns those that the node is in.
func (n Node) Layers() Layers { return n.data().layers }

// SetLayers puts the node and its descendants in just those layers, and returns it.
// The node keeps them under any parent, and those below it follow theirs.
func (n Node) SetLayers(layers Layers) Node {
	if !n.Exists() {
		return n
	}
	for each := range n.All() {
		d := each.data()
		d.layers = layers
		d.ownLayers = each == n
	}
	n.scene.queries.invalidate(n.index)
	return n
}

// inheritLayers passes a new parent's layers down, as far as the nodes that have their own.
func (n Node) inheritLayers() {
	layers := n.Parent().Layers()
	n.traverse(func(each Node) traversalStep {
		d := each.data()
		if d.ownLayers || d.layers == layers {
			return skipChildren
		}
		d.layers = layers
		return descend
	})
}
