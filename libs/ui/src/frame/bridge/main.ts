// The script that libs/origin puts first in every framed page. It shares that page's origin, so it is trusted no more than the page.
import { isFramedByReview, listen } from "./channel";
import { partitionCookies } from "./cookies";
import { reveal, setMarks, watchPage } from "./marks";
import { scrollPages, watchNavigation } from "./navigation";
import { setPointing, step, unpick, watchPointer } from "./pointing";
import { provideStorage } from "./storage";

const script = document.currentScript;
const { app = "", revision = "" } = script?.dataset ?? {};
script?.remove(); // a framework that hydrates the whole document must find it as it was rendered
partitionCookies();

if (isFramedByReview()) {
  provideStorage();
  listen((message) => {
    switch (message.type) {
      case "mode":
        return setPointing(message.pointing);
      case "marks":
        return setMarks(message.marks);
      case "reveal":
        return reveal(message.id);
      case "step":
        return step(message.step);
      case "scroll":
        return scrollPages(message.pages);
      case "unpick":
        return unpick();
      case "go":
        return location.assign(location.origin + message.route);
      case "reload":
        return location.reload();
    }
  });
  watchPointer();
  watchPage();
  watchNavigation(app, revision);
}
