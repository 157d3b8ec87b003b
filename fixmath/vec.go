package fixmath

// Vec is a vector, PEVector3 in C#. The ground is the x-z plane and y is height. Seen from above,
// +x is right and +z is up.
type Vec struct{ X, Y, Z Num }

// String returns the vector as "(x, z)", or as "(x, y, z)" if it has a height.
func (u Vec) String() string {
	if u.Y == 0 {
		return "(" + u.X.String() + ", " + u.Z.String() + ")"
	}
	return "(" + u.X.String() + ", " + u.Y.String() + ", " + u.Z.String() + ")"
}

// IsZero reports whether every component is zero.
func (u Vec) IsZero() bool { return u.X|u.Y|u.Z == 0 }

// Add returns u + v.
func (u Vec) Add(v Vec) Vec { return Vec{u.X + v.X, u.Y + v.Y, u.Z + v.Z} }

// Sub returns u − v.
func (u Vec) Sub(v Vec) Vec { return Vec{u.X - v.X, u.Y - v.Y, u.Z - v.Z} }

// Neg returns −u.
func (u Vec) Neg() Vec { return Vec{-u.X, -u.Y, -u.Z} }

// Mul returns u with each component multiplied by a.
func (u Vec) Mul(a Num) Vec { return Vec{u.X.Mul(a), u.Y.Mul(a), u.Z.Mul(a)} }

// Div returns u with each component divided by a. It panics if a is zero.
func (u Vec) Div(a Num) Vec { return Vec{u.X.Div(a), u.Y.Div(a), u.Z.Div(a)} }

// Dot returns the dot product. Each product is truncated before they are summed.
func (u Vec) Dot(v Vec) Num { return u.X.Mul(v.X) + u.Y.Mul(v.Y) + u.Z.Mul(v.Z) }

// Cross returns the cross product. Each product is truncated before they are summed.
func (u Vec) Cross(v Vec) Vec {
	return Vec{
		u.Y.Mul(v.Z) - u.Z.Mul(v.Y),
		u.Z.Mul(v.X) - u.X.Mul(v.Z),
		u.X.Mul(v.Y) - u.Y.Mul(v.X),
	}
}

// Length returns the root of u's dot product with itself. It is 0 if every component is below 1/32.
func (u Vec) Length() Num { return u.Dot(u).Sqrt() }

// Normalize returns u × (1 ÷ its length), or zero if its length is 0.
func (u Vec) Normalize() Vec {
	length := u.Length()
	if length == 0 {
		return Vec{}
	}
	return u.Mul(One.Div(length))
}

// Angle returns the angle between u and v, or 0 if the product of their lengths is 0.
func (u Vec) Angle(v Vec) Angle {
	lengths := u.Length().Mul(v.Length())
	if lengths == 0 {
		return 0
	}
	return Acos(u.Dot(v).Div(lengths))
}
