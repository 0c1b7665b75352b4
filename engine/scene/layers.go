package scene

// Layers is a mask with a bit for each layer, by which queries pass nodes over.
// The root starts in Layers(1). A node that was never given layers is in those of its present parent.
type Layers uint32

// Collider is the layer whose nodes queries find even while they are hidden: invisible walls, and plain stand-ins for fine meshes.
const Collider Layers = 1 << 31

// Layers returns those that the node is in.
func (n Node) Layers() Layers { return n.record().layers }

// SetLayers puts the node and all below it in just those layers, and returns it.
// The node keeps them under any parent, and those below it follow theirs.
func (n Node) SetLayers(layers Layers) Node {
	if !n.Exists() {
		return n
	}
	for each := range n.All() {
		r := each.record()
		r.layers = layers
		r.ownLayers = each == n
	}
	n.scene.solids.touch(n.index)
	return n
}

// inheritLayers passes a new parent's layers down, as far as the nodes that have their own.
func (n Node) inheritLayers() {
	layers := n.Parent().Layers()
	n.traverse(func(each Node) walkStep {
		r := each.record()
		if r.ownLayers || r.layers == layers {
			return skipChildren
		}
		r.layers = layers
		return descend
	})
}
