namespace ContactLens
{
    /// <summary>A box or a cylinder, in raw values: a collider of the level, or the shape of a hit test.</summary>
    public struct Shape
    {
        internal readonly bool IsCylinder;
        internal readonly Vec Center;
        internal readonly long Radius;
        internal readonly long HalfX, HalfZ;
        internal readonly Vec Right, Forward;

        Shape(bool isCylinder, Vec center, long radius, long halfX, long halfZ, Vec right, Vec forward)
        {
            IsCylinder = isCylinder;
            Center = center;
            Radius = radius;
            HalfX = halfX;
            HalfZ = halfZ;
            Right = right;
            Forward = forward;
        }

        /// <summary>A box with half sizes along two axes. The axes are used as given, and should be about 1024 long.</summary>
        public static Shape Box(Vec center, long halfX, long halfZ, Vec right, Vec forward) =>
            new Shape(false, center, 0, halfX, halfZ, right, forward);

        /// <summary>An upright cylinder.</summary>
        public static Shape Cylinder(Vec center, long radius) =>
            new Shape(true, center, radius, 0, 0, default(Vec), default(Vec));
    }
}
