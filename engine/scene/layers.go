package scene

// Layers is a mask with a bit for each layer, by which queries pass nodes over.
// The root starts in Layers(1), and a new node in its parent's.
type Layers uint32

// Collider is the layer whose nodes queries find even while they are hidden: invisible walls, and plain stand-ins for fine meshes.
const Collider Layers = 1 << 31

// Layers returns those that the node is in.
func (n Node) Layers() Layers { return n.record().layers }

// SetLayers puts the node and all below it in just those layers, and returns it.
func (n Node) SetLayers(layers Layers) Node {
	for each := range n.All() {
		each.record().layers = layers
		n.scene.solids.touch(each.index)
	}
	return n
}
