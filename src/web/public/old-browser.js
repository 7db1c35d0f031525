// The build leaves this file as it is, so that it runs in browsers that are too old for the page.
function explainIfBlank() {
  if (!document.querySelector('main')) document.getElementById('too-old').style.display = 'block';
}

window.addEventListener('load', explainIfBlank);
