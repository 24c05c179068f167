-- Progress as format 1 wrote it, with every kind of lab. Never edit this file.
PRAGMA application_id = 1346454388;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        lesson TEXT, step TEXT, number INTEGER, state TEXT NOT NULL,
        outcome TEXT CHECK (outcome IN ('alone', 'hints', 'solution')), finished REAL,
        PRIMARY KEY (lesson, step, number)
    );
INSERT INTO "attempts" VALUES('guavas','buy',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":"alone","frozen":{},"reply":{"kind":"right","text":""},"show":"board","plot":""}','alone',1.79890198028781795498e+09);
INSERT INTO "attempts" VALUES('pac','repeat',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"6 trials to go."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('pac','paint',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('four-strips','hit',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"note","text":"2 strips still missed."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('four-strips','miss',1,'{"numbers":{"count":15},"order":[],"tried":[],"hints":1,"mistakes":1,"helped":"hints","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"It is not 1. Try again, or press `h` for a hint."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('conjunctions','coin',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"solution","outcome":"solution","frozen":{},"reply":null,"show":"board","plot":""}','solution',1.79890198024619531636e+09);
INSERT INTO "attempts" VALUES('conjunctions','strike',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"¬x2 is true in every + row, so keep it. Only + rows strike out."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('conjunctions','race',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":0,"helped":"alone","outcome":null,"frozen":{},"reply":null,"show":"race","plot":"race"}',NULL,NULL);
INSERT INTO "attempts" VALUES('shattering','fit',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"Your interval leaves out B."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('shattering','logic',1,'{"numbers":{},"order":[1,2,0],"tried":[1],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"One set that fails proves nothing. One shattered set is enough."},"show":"board","plot":""}',NULL,NULL);
INSERT INTO "attempts" VALUES('guavas','pick',1,'{"numbers":{},"order":[],"tried":[],"hints":1,"mistakes":0,"helped":"hints","outcome":"hints","frozen":{},"reply":{"kind":"right","text":"The one you picked is tasty."},"show":"board","plot":""}','hints',1.79890198028864526746e+09);
INSERT INTO "attempts" VALUES('guavas','guess',1,'{"numbers":{},"order":[],"tried":[],"hints":0,"mistakes":1,"helped":"alone","outcome":null,"frozen":{},"reply":{"kind":"wrong","text":"Your guess takes in 16 bad examples."},"show":"board","plot":""}',NULL,NULL);
CREATE TABLE labs (
        lesson TEXT, lab TEXT, kind TEXT, state TEXT NOT NULL,
        PRIMARY KEY (lesson, lab, kind)
    );
INSERT INTO "labs" VALUES('pac','repeats','repeats','{"seed":286705039,"round":0,"draws":2,"settings":{"m":30},"target":[0.1,0.24,0.7,0.84],"points":[[0.64702892,0.63737226],[0.56204742,0.62249547],[0.64573652,0.41491628],[0.30186939,0.60712689],[0.2991218,0.30650437],[0.25705826,0.54670656],[0.51222819,0.10245252],[0.35786021,0.68542004],[0.18295014,0.66090995],[0.23037153,0.98968554],[0.81685495,0.19916981],[0.62841064,0.90768492],[0.29500306,0.85028702],[0.44244999,0.42926276],[0.65444416,0.47108638],[0.81541657,0.46950275],[0.364034,0.50590116],[0.79490417,0.1169787],[0.06063712,0.92673647],[0.9396106,0.52170807],[0.81451744,0.22984046],[0.31570524,0.82612246],[0.92695177,0.69233894],[0.16020739,0.5831266],[0.58546644,0.28953564],[0.83651757,0.76622492],[0.58222973,0.09230894],[0.23731476,0.1932283],[0.02784359,0.80771565],[0.9814229,0.08732843]],"labels":[true,true,true,true,true,true,false,true,true,false,false,false,false,true,true,false,true,false,false,false,false,true,false,true,true,false,false,false,false,false],"picked":[],"guesses":[],"revealed":true,"weights":[],"shading":"you","errors":[0.11652595378951044,0.09479906325862852]}');
INSERT INTO "labs" VALUES('pac','paint','mass','{"seed":2863932925,"round":0,"draws":0,"settings":{"distribution":"painted"},"target":[0.1,0.2,0.8,0.8],"points":[],"labels":[],"picked":[],"guesses":[{"seen":0,"concept":[0.1,0.2,0.6,0.8],"graded":false}],"revealed":true,"weights":[[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,4,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1],[1,1,1,1,1,1,1,1,1,1]],"shading":"you"}');
INSERT INTO "labs" VALUES('four-strips','proof','strips','{"seed":1560862902,"round":0,"draws":1,"settings":{"epsilon":0.3,"m":40},"target":[0.1,0.22,0.92,0.92],"points":[[0.58748633,0.06195176],[0.88753164,0.86428893],[0.73850697,0.12695336]],"labels":[false,true,false],"picked":[],"guesses":[],"revealed":true,"weights":[],"shading":"you"}');
INSERT INTO "labs" VALUES('conjunctions','coin','coin','{"seed":278146819,"round":0,"draws":1,"settings":{},"bias":0.53,"flips":"THTTTTTHHTHHHTTHTHHHHHHHTHHHHHHHTHTHTHTTHHHTTHTHHTHTTTHHTTTTTHHTTTHHHHTTHHHTTTTTTHHHTHHTHTHTTHHHHHHT","guess":0.55,"revealed":false}');
INSERT INTO "labs" VALUES('conjunctions','bits','conjunction','{"seed":3792025191,"round":0,"draws":1,"settings":{},"target":[1,-2,-6],"points":[[232],[22],[63],[53],[241],[38],[91],[204],[132],[120],[244],[23],[29],[66],[119],[34],[83],[183],[107],[207],[88],[82],[191],[20],[187],[131],[89],[41],[147],[168]],"labels":[false,false,false,false,false,false,false,false,false,false,false,false,true,false,false,false,false,false,false,false,false,false,false,false,false,false,true,false,false,false],"picked":[],"guesses":[{"seen":30,"concept":[1],"graded":true}],"revealed":false}');
INSERT INTO "labs" VALUES('conjunctions','race','race','{"seed":80105433,"round":0,"draws":0,"settings":{"n":5}}');
INSERT INTO "labs" VALUES('shattering','two','shatter','{"seed":492306456,"round":0,"draws":1,"settings":{"class":"interval"},"points":["0.2","0.7"],"labels":[true,true],"guess":"0.1..0.3","revealed":false,"settled":[],"spoiled":[]}');
INSERT INTO "labs" VALUES('shattering','plane','shatter','{"seed":3863459534,"round":0,"draws":0,"settings":{"class":"halfplane"},"points":[],"labels":[],"guess":"","revealed":false,"settled":[],"spoiled":[]}');
INSERT INTO "labs" VALUES('guavas','stall','rectangle','{"seed":2811068888,"round":0,"draws":1,"settings":{},"target":[0.3,0.2,0.76,0.8],"points":[[0.31551194,0.84659427],[0.97447211,0.65384102],[0.51378936,0.91054434],[0.15537041,0.79440254],[0.04380769,0.42115849],[0.52410316,0.10171938],[0.01404816,0.91969556],[0.33634496,0.81894743],[0.34826928,0.81259948],[0.01373339,0.54318243],[0.7930426,0.8545832],[0.51530015,0.29217714],[0.73464823,0.30775303],[0.277722,0.27163142],[0.50797045,0.27445555],[0.38520265,0.23005706],[0.60958314,0.8444038],[0.29961902,0.37429339],[0.12383312,0.94326657],[0.82877713,0.67394775],[0.4,0.6]],"labels":[false,false,false,false,false,false,false,false,false,false,false,true,true,false,true,true,false,false,false,false,true],"picked":[20],"guesses":[{"seen":21,"concept":[0.0,0.0,1.0,1.0],"graded":true}],"revealed":false,"weights":[],"shading":"you"}');
CREATE TABLE moves (
        lesson TEXT NOT NULL, step TEXT NOT NULL, attempt INTEGER NOT NULL,
        move TEXT NOT NULL, verdict TEXT, made REAL NOT NULL
    );
INSERT INTO "moves" VALUES('pac','repeat',1,'draw 2','note',1.79890198015750908851e+09);
INSERT INTO "moves" VALUES('pac','paint',1,'paint 0.2 0.5',NULL,1.79890198016052961353e+09);
INSERT INTO "moves" VALUES('four-strips','hit',1,'draw 3','note',1.79890198017040681835e+09);
INSERT INTO "moves" VALUES('four-strips','miss',1,'hint',NULL,1.79890198017117404938e+09);
INSERT INTO "moves" VALUES('four-strips','miss',1,'answer 1','wrong',1.79890198023575639723e+09);
INSERT INTO "moves" VALUES('conjunctions','coin',1,'solution',NULL,1.79890198024615955351e+09);
INSERT INTO "moves" VALUES('conjunctions','strike',1,'guess x1','wrong',1.79890198026730108258e+09);
INSERT INTO "moves" VALUES('conjunctions','race',1,'set n 5',NULL,1.79890198026980757716e+09);
INSERT INTO "moves" VALUES('shattering','fit',1,'guess 0.1..0.3','wrong',1.79890198028622055057e+09);
INSERT INTO "moves" VALUES('shattering','logic',1,'answer 1','wrong',1.7989019802870032787e+09);
INSERT INTO "moves" VALUES('guavas','buy',1,'draw 20','right',1.79890198028778839113e+09);
INSERT INTO "moves" VALUES('guavas','pick',1,'hint',NULL,1.79890198028830480573e+09);
INSERT INTO "moves" VALUES('guavas','pick',1,'pick 0.4 0.6','right',1.7989019802886223793e+09);
INSERT INTO "moves" VALUES('guavas','guess',1,'guess 0..1 x 0..1','wrong',1.79890198028925347322e+09);
CREATE TABLE places (
        lesson TEXT PRIMARY KEY, step TEXT NOT NULL, visit INTEGER NOT NULL
    );
INSERT INTO "places" VALUES('pac','paint',5);
INSERT INTO "places" VALUES('four-strips','miss',10);
INSERT INTO "places" VALUES('conjunctions','race',16);
INSERT INTO "places" VALUES('shattering','logic',20);
INSERT INTO "places" VALUES('guavas','guess',27);
CREATE TABLE profile (seed INTEGER NOT NULL);
INSERT INTO "profile" VALUES(1768);
COMMIT;
