using System;
using System.IO;

namespace ContactLens.Tests
{
    /// <summary>A folder for one test's files.</summary>
    sealed class Scratch : IDisposable
    {
        readonly string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;

        public string this[string name] => Path.Combine(folder, name);

        /// <summary>Reads a file as contactlens does: while it is still open for writing.</summary>
        public string Read(string name)
        {
            using (var reader = new StreamReader(new FileStream(this[name], FileMode.Open, FileAccess.Read, FileShare.ReadWrite))) return reader.ReadToEnd();
        }

        public void Dispose() => Directory.Delete(folder, true);
    }
}
