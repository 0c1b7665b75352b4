package shading

// Private holds state of one of lit's public types that the renderer needs and users should not see. The type embeds
// it under an unexported alias. That adds nothing to its API, since only [PrivateOf] can call the promoted method.
type Private[T any] struct{ state T }

func (p *Private[T]) private() *T { return &p.state }

// HasPrivate is a pointer to a struct that embeds a [Private].
type HasPrivate[T any] interface{ private() *T }

// PrivateOf returns the state that a value embeds.
func PrivateOf[T any](value HasPrivate[T]) *T { return value.private() }
