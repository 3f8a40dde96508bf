// A link to a C name shows the Python signature that it stands under.
function showPythonSignature() {
  const target = location.hash.startsWith("#c.") && document.getElementById(location.hash.slice(1));
  const entry = target && target.closest("dl.py");
  if (entry) location.replace(`#${entry.firstElementChild.id}`);
}
addEventListener("DOMContentLoaded", showPythonSignature);
addEventListener("hashchange", showPythonSignature);
